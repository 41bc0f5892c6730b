package matrix

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

func TestEveryTaskRunsAfterItsPlatformsFirstAndACauseIsToldOnce(t *testing.T) {
	var warm [2]atomic.Bool
	var tasks []Task
	for i := range 12 {
		tasks = append(tasks, Task{fmt.Sprint("task ", i), project.Platform{OS: fmt.Sprint(i / 6)}, func() error {
			assert.Equal(t, i%6 > 0, warm[i/6].Swap(true), i)
			if i < 3 {
				return fmt.Errorf("task %d failed\n%w", i, errors.ErrUnsupported)
			}
			return nil
		}})
	}
	var out strings.Builder
	require.EqualError(t, Run(t.Context(), &out, tasks), "task 0 failed\nunsupported operation")
	assert.Equal(t, []int{9, 3}, []int{strings.Count(out.String(), "] ok task"), strings.Count(out.String(), "] FAIL task")})
	assert.Contains(t, out.String(), "[12/12]")
}
