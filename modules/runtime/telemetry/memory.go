//go:build hosanna_telemetry

package telemetry

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

// heapUse counts what the process has allocated and collected.
type heapUse struct{ objects, bytes, cycles uint64 }

func (h heapUse) since(earlier heapUse) heapUse {
	return heapUse{h.objects - earlier.objects, h.bytes - earlier.bytes, h.cycles - earlier.cycles}
}

func (h heapUse) plus(more heapUse) heapUse {
	return heapUse{h.objects + more.objects, h.bytes + more.bytes, h.cycles + more.cycles}
}

// memoryStats watches the heap. Only readHeap stops the world.
type memoryStats struct {
	samples       [4]metrics.Sample
	first, window heapUse // the readings after the first frame, and when the window began

	suspended bool
	total     heapUse // from first until it was suspended
}

func (m *memoryStats) init() {
	for i, name := range []string{
		"/gc/heap/allocs:objects", "/gc/heap/tiny/allocs:objects", "/gc/heap/allocs:bytes", "/gc/cycles/total:gc-cycles",
	} {
		m.samples[i].Name = name
	}
	m.window = m.read()
}

func (m *memoryStats) read() heapUse {
	s := m.samples[:]
	metrics.Read(s)
	return heapUse{s[0].Value.Uint64() + s[1].Value.Uint64(), s[2].Value.Uint64(), s[3].Value.Uint64()}
}

// readHeap first has each processor hand in the allocations that it has yet to
// count, which would otherwise turn up later and be blamed on the game's frames.
// A loop's recorder does not, as that would stop all the other loops of a server.
func (r *Recorder) readHeap() heapUse {
	if !r.ofLoop {
		var unused runtime.MemStats
		runtime.ReadMemStats(&unused)
	}
	return r.memory.read()
}

// heapSinceFirst returns the use since the first frame, while not suspended.
func (r *Recorder) heapSinceFirst() heapUse {
	if r.memory.suspended {
		return r.memory.total
	}
	return r.readHeap().since(r.memory.first)
}

// suspend leaves out what the process does until resume, as while a loop is stopped.
func (m *memoryStats) suspend() {
	if !m.suspended {
		m.suspended, m.total = true, m.read().since(m.first)
	}
}

func (m *memoryStats) resume() {
	if m.suspended {
		gap := m.read().since(m.first).since(m.total)
		m.suspended, m.first, m.window = false, m.first.plus(gap), m.window.plus(gap)
	}
}

func (m *memoryStats) endWindow() heapUse {
	began := m.window
	m.window = m.read()
	return m.window.since(began)
}

// gcHistory is scratch space for the collector's last 256 cycles. Recorders share
// it, since it is a sixth of the size of a small one.
var gcHistory struct {
	sync.Mutex
	pauses [2*256 + 3]time.Duration
	ends   [256]time.Time
	stats  debug.GCStats
}

// collectedWithin reports whether a garbage collection has ended in the last d.
func collectedWithin(d time.Duration) bool {
	h := &gcHistory
	h.Lock()
	defer h.Unlock()
	h.stats.Pause, h.stats.PauseEnd = h.pauses[:], h.ends[:] // which ReadGCStats reuses
	debug.ReadGCStats(&h.stats)
	return time.Since(h.stats.LastGC) <= d
}
