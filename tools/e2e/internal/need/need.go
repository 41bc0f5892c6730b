// Package need holds what a test cannot go on without: a program, or a
// condition that takes time to come about.
package need

import (
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience is long enough for a machine that is busy with much else.
const patience = time.Minute

// Program returns the path of a program, or fails the test and names the Debian
// package that has it.
func Program(t testing.TB, name, debianPackage string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	require.NoError(t, err, "install the package %s", debianPackage)
	return path
}

// Until polls done, on the test's own goroutine, and fails the test if it stays
// false for a minute.
func Until(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v in vain until %s", patience, what)
		}
	}
}
