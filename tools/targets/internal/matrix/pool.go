package matrix

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Task is a piece of work that compiles for one platform.
type Task struct {
	Name     string
	Platform project.Platform
	Do       func() error
}

// Run does the tasks in parallel, and prints a line as each ends. A failure does not
// stop the others. A platform's first task goes alone, since the rest would each
// compile the libraries that they have in common.
func Run(ctx context.Context, out io.Writer, tasks []Task) error {
	var (
		running  sync.WaitGroup
		printing sync.Mutex
		done     int
		errs     = make([]error, len(tasks))
		turns    = make(chan struct{}, min(runtime.GOMAXPROCS(0), maxParallel))
		warm     = map[project.Platform]chan struct{}{}
	)
	for i, task := range tasks {
		first := warm[task.Platform] == nil
		if first {
			warm[task.Platform] = make(chan struct{})
		}
		warmed := warm[task.Platform]
		running.Go(func() {
			if first {
				defer close(warmed)
			} else {
				<-warmed
			}
			turns <- struct{}{}
			defer func() { <-turns }()
			if ctx.Err() != nil {
				return
			}
			start, result := time.Now(), "ok"
			if errs[i] = task.Do(); errs[i] != nil {
				result = "FAIL"
			}
			printing.Lock()
			defer printing.Unlock()
			done++
			fmt.Fprintf(out, "[%d/%d] %s %s (%.1f s)\n", done, len(tasks), result, task.Name, time.Since(start).Seconds())
		})
	}
	running.Wait()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.Join(slices.CompactFunc(errs, sameCause)...)
}

// maxParallel bounds the memory in use: each go command is parallel itself.
const maxParallel = 6

// sameCause reports whether two errors differ only in their first lines, as a
// compiler's error does from one variant to the next.
func sameCause(a, b error) bool {
	if a == nil || b == nil {
		return false
	}
	_, first, long := strings.Cut(a.Error(), "\n")
	_, second, _ := strings.Cut(b.Error(), "\n")
	return long && first == second
}
