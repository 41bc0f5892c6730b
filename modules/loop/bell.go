package loop

import "time"

// bell is a one-shot timer of the system's, on which one goroutine waits.
type bell interface {
	// set replaces the time of the ring. Any goroutine may call it, one at a time,
	// even during a wait. busy warns that Go's processors may have no time to spare.
	set(deadline time.Duration, busy bool)
	// wait returns after the ring, or now and then before it.
	wait()
	close()
}

// portableBell stands in where the process is out of descriptors, or the system
// refuses its own timer: a coarser loop beats none.
type portableBell struct {
	clock Clock
	timer *time.Timer
}

func newPortableBell(clock Clock) bell { return portableBell{clock, stoppedTimer()} }

func (b portableBell) set(deadline time.Duration, _ bool) { b.timer.Reset(deadline - b.clock.Now()) }
func (b portableBell) wait()                              { <-b.timer.C }
func (b portableBell) close()                             { b.timer.Stop() }
