package pool_test

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

func TestALargeSliceAsksForHugePages(t *testing.T) {
	if _, err := os.Stat("/sys/kernel/mm/transparent_hugepage"); err != nil {
		t.Skip("this kernel has no transparent huge pages")
	}
	large := pool.Fit([]int64{7}, 1<<20)[:1<<20]
	assert.Equal(t, []int64{7, 0}, large[:2])
	smaps, err := os.ReadFile("/proc/self/smaps")
	require.NoError(t, err)
	middle := reflect.ValueOf(&large[len(large)/2]).Pointer()
	var inside bool
	var flags []string
	for line := range strings.Lines(string(smaps)) {
		var from, to uintptr
		if _, err := fmt.Sscanf(line, "%x-%x", &from, &to); err == nil {
			inside = from <= middle && middle < to
		} else if inside && strings.HasPrefix(line, "VmFlags:") {
			flags = strings.Fields(line)
		}
	}
	assert.Contains(t, flags, "hg")
}
