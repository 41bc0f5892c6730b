package loop

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// instant is a reading of the performance counter. Go's own clock on Windows moves
// only at the system's timer interrupts, half a millisecond or more apart.
type instant struct {
	query            uintptr // QueryPerformanceCounter
	count, frequency int64
}

func readInstant() instant {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	i := instant{query: kernel.NewProc("QueryPerformanceCounter").Addr()}
	i.count, i.frequency = ask(i.query), ask(kernel.NewProc("QueryPerformanceFrequency").Addr())
	return i
}

func (i instant) elapsed() time.Duration {
	if i.frequency == 0 { // a MonotonicClock that was not made by its constructor
		return 0
	}
	return countsToDuration(ask(i.query)-i.count, i.frequency)
}

// ask calls one of the two functions, neither of which fails on any Windows that Go runs on.
func ask(function uintptr) (value int64) {
	_, _, _ = syscall.SyscallN(function, uintptr(unsafe.Pointer(&value)))
	return value
}

// countsToDuration takes whole seconds apart, or the product would overflow within
// sixteen minutes at the usual 10 MHz.
func countsToDuration(counts, frequency int64) time.Duration {
	return time.Duration(counts/frequency)*time.Second + time.Duration(counts%frequency)*time.Second/time.Duration(frequency)
}
