package loop

import (
	"fmt"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// waitableBell is a high-resolution waitable timer, which Windows has had since
// version 1803 of Windows 10. Its waiter holds a thread.
type waitableBell struct {
	clock    Clock
	timer    windows.Handle
	setTimer uintptr // SetWaitableTimer
}

func newSystemBell(clock Clock) bell {
	// CREATE_WAITABLE_TIMER_HIGH_RESOLUTION. Without the flag for a manual reset,
	// the wait that a ring ends also clears it.
	const highResolution = 0x2
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	timer, _, _ := kernel.NewProc("CreateWaitableTimerExW").Call(0, 0, highResolution, windows.SYNCHRONIZE|windows.TIMER_MODIFY_STATE)
	if timer == 0 {
		return newPortableBell(clock)
	}
	return &waitableBell{clock: clock, timer: windows.Handle(timer), setTimer: kernel.NewProc("SetWaitableTimer").Addr()}
}

func (b *waitableBell) set(deadline time.Duration, _ bool) {
	// In units of 100 ns, and negative to count from now: a positive time is a date.
	due := -max(int64(deadline-b.clock.Now()+99)/100, 1)
	if ok, _, err := syscall.SyscallN(b.setTimer, uintptr(b.timer), uintptr(unsafe.Pointer(&due)), 0, 0, 0, 0); ok == 0 {
		panic(fmt.Errorf("loop: SetWaitableTimer: %w", err))
	}
}

func (b *waitableBell) wait() {
	runtime.Gosched() // or the goroutines just woken would wait behind the blocked thread
	if _, err := windows.WaitForSingleObject(b.timer, windows.INFINITE); err != nil {
		panic(fmt.Errorf("loop: waiting for a timer: %w", err))
	}
}

func (b *waitableBell) close() { _ = windows.CloseHandle(b.timer) }
