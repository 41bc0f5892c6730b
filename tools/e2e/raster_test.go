//go:build e2e && linux && amd64

package e2e

import (
	"testing"

	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
)

// kernelTests hold each kind of inner loop that the processor has to the same bytes.
func kernelTests() map[string][]string {
	return map[string][]string{"modules/runtime/gfx/raster": {
		"TestEveryOpAtEveryWidthMatchesTheReference", "TestEveryAlphaOverEveryValueRoundsToNearest",
		"TestNoQuadReachesOutsideItsImages", "TestPicturesAreTheSameOnEveryPlatform",
	}}
}

func TestNEONGivesTheSameBytes(t *testing.T) {
	runTests(t, kernelTests(), []string{"GOARCH=arm64"}, underQemu(t))
}

func TestAProcessorWithoutAVX512GivesTheSameBytes(t *testing.T) {
	runTests(t, kernelTests(), nil, "-exec="+need.Program(t, "qemu-x86_64", "qemu-user")+" -cpu Haswell")
}
