package raster

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	hasThreads = runtime.GOARCH != "wasm"
	maxThreads = 8
	// Waking another thread pays from this much work for it.
	threadWork = 1 << 20
)

// crew shares the bands of a queue between the caller and helpers, whose goroutines
// last only while there are bands left to claim.
type crew struct {
	threads, hired int
	idle           chan *helper
	unclaimed      atomic.Int32
	unpainted      sync.WaitGroup
}

type helper struct {
	painter painter
	run     func() // made once, so that starting it does not allocate
}

// hire makes sure that there are so many helpers.
func (q *queue) hire(helpers int) {
	if q.idle == nil {
		q.idle = make(chan *helper, maxThreads-1)
	}
	for ; q.hired < helpers; q.hired++ {
		h := &helper{}
		h.painter.kernels = q.painter.kernels
		h.run = func() {
			q.claimBands(&h.painter)
			q.idle <- h
		}
		q.idle <- h
	}
}

// paintWith waits for the bands and never for a helper. One that starts late, as on a
// busy server, finds no band left, or those of a later frame.
func (q *queue) paintWith(helpers int) {
	q.unpainted.Add(q.used)
	q.unclaimed.Store(int32(q.used))
	for range min(helpers, len(q.idle)) {
		go (<-q.idle).run()
	}
	// The scheduler reserves the newest goroutine for this thread, and another thread
	// sleeps before it takes that one, for some 70 µs on Linux. Let it be a spare one.
	go func() {}()
	q.claimBands(&q.painter)
	q.unpainted.Wait()
}

// claimBands works downwards, which leaves the short band to even out the end.
func (q *queue) claimBands(p *painter) {
	for left := q.unclaimed.Add(-1); left >= 0; left = q.unclaimed.Add(-1) {
		q.paintBand(p, q.used-1-int(left))
		q.unpainted.Done()
	}
}
