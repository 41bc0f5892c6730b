package loop

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// kqueueBell is a timer in a kqueue of its own. macOS delays a plain timeout, such
// as Go's, to ring it together with others; NOTE_CRITICAL asks it not to. Its waiter
// holds a thread.
type kqueueBell struct {
	clock        Clock
	queue        int // which a child process does not inherit
	change, ring [1]unix.Kevent_t
}

func newSystemBell(clock Clock) bell {
	queue, err := unix.Kqueue()
	if err != nil {
		return newPortableBell(clock)
	}
	return &kqueueBell{clock: clock, queue: queue}
}

func (b *kqueueBell) set(deadline time.Duration, _ bool) {
	// Adding an event that is there already changes it. The time counts from now,
	// since NOTE_ABSOLUTE would make it a date.
	b.change[0] = unix.Kevent_t{
		Filter: unix.EVFILT_TIMER, Flags: unix.EV_ADD | unix.EV_ONESHOT,
		Fflags: unix.NOTE_NSECONDS | unix.NOTE_CRITICAL, Data: max(int64(deadline-b.clock.Now()), 1),
	}
	b.call(b.change[:], nil)
}

func (b *kqueueBell) wait() {
	runtime.Gosched() // or the goroutines just woken would wait behind the blocked thread
	b.call(nil, b.ring[:])
}

// call returns at once if it is given no room for events. A signal can cut a wait
// short, but only after the changes have been made.
func (b *kqueueBell) call(changes, events []unix.Kevent_t) {
	if _, err := unix.Kevent(b.queue, changes, events, nil); err != nil && !errors.Is(err, unix.EINTR) {
		panic(fmt.Errorf("loop: kevent: %w", err))
	}
}

func (b *kqueueBell) close() { _ = unix.Close(b.queue) }
