package loading

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"
)

// A job's marks are percentages, and then this.
const finished = 101

var errGoexit = errors.New("loading: the work ended its goroutine without returning")

// Progress lets the work report how far it has got. It is safe for concurrent use.
type Progress struct {
	_ struct{} `snapshot:"-"`

	ctx     context.Context
	mu      sync.Mutex
	changed sync.Cond
	marks   []int // that have been reached, rising
}

// Set reports that done of total parts are done. The bar never goes back. In a
// browser, which has one thread, Set also lets a frame be drawn, so call it often.
func (p *Progress) Set(done, total int) {
	if total > 0 && p.reach(int(100*float64(min(max(done, 0), total))/float64(total))) && runtime.GOOS == "js" {
		time.Sleep(time.Millisecond)
	}
}

// Context returns a context that is cancelled when the scene exits, for example because
// the player quit.
func (p *Progress) Context() context.Context { return p.ctx }

func (p *Progress) reach(mark int) (further bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if further = mark > p.marks[len(p.marks)-1]; further {
		p.marks = append(p.marks, mark)
		p.changed.Broadcast()
	}
	return further
}

func (p *Progress) latest() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.marks[len(p.marks)-1]
}

// after waits for the first mark beyond one that is not the last.
func (p *Progress) after(seen int) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i := 0; ; i++ {
		for i == len(p.marks) {
			p.changed.Wait()
		}
		if p.marks[i] > seen {
			return p.marks[i]
		}
	}
}

// job is one run of the work, on a goroutine of its own.
type job[T any] struct {
	_ struct{} `snapshot:"-"`

	progress Progress
	cancel   context.CancelFunc
	value    T
	err      error
	spent    bool // the value has been handed over, or the work was cancelled
}

func start[T any](work func(*Progress) (T, error)) *job[T] {
	j := new(job[T])
	p := &j.progress
	p.ctx, j.cancel = context.WithCancel(context.Background())
	p.changed.L, p.marks = &p.mu, make([]int, 1, finished+1)
	go func() {
		defer p.reach(finished)
		defer func() { // A panic here would end the process with its files unfinished.
			if cause := recover(); cause != nil {
				j.err = fmt.Errorf("loading: the work panicked: %v\n\n%s", cause, debug.Stack())
			}
		}()
		j.err = errGoexit
		j.value, j.err = work(p)
	}()
	return j
}

// take waits for the result, and keeps no hold on it.
func (j *job[T]) take() (value T, err error) {
	j.progress.after(finished - 1)
	value, j.value = j.value, value
	j.abandon()
	return value, j.err
}

func (j *job[T]) abandon() {
	j.spent = true
	j.cancel()
}
