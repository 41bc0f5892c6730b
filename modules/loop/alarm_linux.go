package loop

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// While every processor has goroutines to run, Go asks its poller only every
	// 10 ms, but still checks its own timers. So an alarm that has rung more than
	// backupAfter late sets one of those as well, for backupFrames frames.
	backupAfter  = time.Millisecond
	backupFrames = 64
)

// timerfdAlarm sleeps on a timerfd through Go's poller. Go's own timers round
// their sleep to the millisecond; the kernel's ring on time, and the sleeper
// still holds no thread.
type timerfdAlarm struct {
	file    *os.File
	conn    syscall.RawConn
	release func() bool

	origin       time.Time
	kernelOrigin time.Duration // CLOCK_MONOTONIC at origin, or just after

	deadline time.Duration
	armed    bool
	backups  int
	poll     func(fd uintptr) bool // ready, bound once so that no sleep allocates
}

// newPreciseAlarm settles for the portable alarm where the process is out of
// descriptors or a sandbox has no timerfd: a coarser loop beats none.
func newPreciseAlarm(ctx context.Context) alarm {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return newPortableAlarm(ctx)
	}
	a := &timerfdAlarm{file: os.NewFile(uintptr(fd), "timerfd"), origin: time.Now()}
	var kernelNow unix.Timespec
	clockErr := unix.ClockGettime(unix.CLOCK_MONOTONIC, &kernelNow)
	a.conn, err = a.file.SyscallConn()
	// A file accepts deadlines only if the poller took it.
	if errors.Join(clockErr, err, a.file.SetReadDeadline(time.Time{})) != nil {
		_ = a.file.Close()
		return newPortableAlarm(ctx)
	}
	a.kernelOrigin = time.Duration(kernelNow.Nano())
	a.poll = a.ready
	a.release = context.AfterFunc(ctx, func() { _ = a.file.Close() })
	return a
}

func (a *timerfdAlarm) now() time.Duration { return time.Since(a.origin) }

func (a *timerfdAlarm) sleepUntil(deadline time.Duration) {
	if a.now() >= deadline {
		return
	}
	a.deadline, a.armed = deadline, false
	if a.backups > 0 {
		a.backups--
		var limit time.Time
		if a.backups > 0 {
			limit = a.origin.Add(deadline + backupAfter)
		}
		_ = a.file.SetReadDeadline(limit) // fails only once the context has closed the file
	}
	// Read ends with the timerfd, with the backup or with the context, and the
	// caller tells those apart by the clock and the context.
	_ = a.conn.Read(a.poll)
	if a.now() > deadline+backupAfter {
		a.backups = backupFrames
	}
}

// ready arms the timer on its first call and is called again when the poller
// wakes. Arming clears the count of expirations, so the file is never read.
func (a *timerfdAlarm) ready(fd uintptr) bool {
	if a.armed {
		return a.now() >= a.deadline
	}
	a.armed = true
	when := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(a.kernelOrigin + a.deadline))}
	if unix.TimerfdSettime(int(fd), unix.TFD_TIMER_ABSTIME, &when, nil) != nil {
		a.backups = backupFrames
		_ = a.file.SetReadDeadline(a.origin.Add(a.deadline))
	}
	return false
}

func (a *timerfdAlarm) close() {
	a.release()
	_ = a.file.Close()
}
