package loop

import (
	"errors"
	"math"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// While every processor has goroutines to run, Go asks its poller only every
// 10 ms, but still checks its own timers. A busy bell sets one of those too, this
// long after its own, so that on an idle processor it causes no further waking.
const backupAfter = time.Millisecond

// timerfdBell waits on a timerfd through Go's poller. Go's own timers round their
// sleep to the millisecond; the kernel's ring on time, and the waiter still holds
// no thread.
type timerfdBell struct {
	fd     int
	file   *os.File
	conn   syscall.RawConn
	clock  Clock
	origin time.Duration // CLOCK_MONOTONIC when clock was zero, or just after

	deadline atomic.Int64
	backedUp bool
	rung     func(fd uintptr) bool // made once, so that no wait allocates
}

func newSystemBell(clock Clock) bell {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return newPortableBell(clock)
	}
	b := &timerfdBell{fd: fd, file: os.NewFile(uintptr(fd), "timerfd"), clock: clock, origin: math.MaxInt64}
	b.conn, err = b.file.SyscallConn()
	// A pause between the two readings would delay every ring, so the best of three counts.
	for range 3 {
		var kernel unix.Timespec
		now := clock.Now()
		err = errors.Join(err, unix.ClockGettime(unix.CLOCK_MONOTONIC, &kernel))
		b.origin = min(b.origin, time.Duration(kernel.Nano())-now)
	}
	// A file accepts deadlines only if the poller took it.
	if errors.Join(err, b.file.SetReadDeadline(time.Time{})) != nil {
		b.close()
		return newPortableBell(clock)
	}
	// Setting the timer clears its count of expirations, so the file is never read.
	b.rung = func(uintptr) bool { return clock.Now() >= time.Duration(b.deadline.Load()) }
	b.deadline.Store(math.MaxInt64)
	return b
}

func (b *timerfdBell) set(deadline time.Duration, busy bool) {
	b.deadline.Store(int64(deadline))
	when := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(b.origin + deadline))}
	busy = unix.TimerfdSettime(b.fd, unix.TFD_TIMER_ABSTIME, &when, nil) != nil || busy
	if busy || b.backedUp {
		var limit time.Time
		if b.backedUp = busy; busy {
			limit = time.Now().Add(deadline + backupAfter - b.clock.Now())
		}
		_ = b.file.SetReadDeadline(limit) // cannot fail on an open file that the poller took
	}
}

// wait ends with the timerfd or with the backup, whose error means the same.
func (b *timerfdBell) wait() { _ = b.conn.Read(b.rung) }

func (b *timerfdBell) close() { _ = b.file.Close() }
