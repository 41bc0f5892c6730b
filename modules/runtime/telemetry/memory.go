//go:build hosanna_telemetry

package telemetry

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// heapUse counts what the process has allocated and collected.
type heapUse struct{ objects, bytes, cycles uint64 }

func (h heapUse) since(earlier heapUse) heapUse {
	return heapUse{h.objects - earlier.objects, h.bytes - earlier.bytes, h.cycles - earlier.cycles}
}

// memoryStats watches the heap. Only readExactly stops the world.
type memoryStats struct {
	samples       [4]metrics.Sample
	first, window heapUse // the readings after the first frame, and when the window began
	gc            debug.GCStats
}

func (m *memoryStats) init() {
	for i, name := range []string{
		"/gc/heap/allocs:objects", "/gc/heap/tiny/allocs:objects", "/gc/heap/allocs:bytes", "/gc/cycles/total:gc-cycles",
	} {
		m.samples[i].Name = name
	}
	// ReadGCStats reuses these slices if they can hold its history of 256 cycles.
	m.gc.Pause, m.gc.PauseEnd = make([]time.Duration, 2*256+3), make([]time.Time, 256)
	m.window = m.read()
}

func (m *memoryStats) read() heapUse {
	s := m.samples[:]
	metrics.Read(s)
	return heapUse{s[0].Value.Uint64() + s[1].Value.Uint64(), s[2].Value.Uint64(), s[3].Value.Uint64()}
}

// readExactly first has each processor hand in the allocations that it has yet to
// count, which would otherwise turn up later and be blamed on the game's frames.
func (m *memoryStats) readExactly() heapUse {
	var unused runtime.MemStats
	runtime.ReadMemStats(&unused)
	return m.read()
}

func (m *memoryStats) endWindow() heapUse {
	began := m.window
	m.window = m.read()
	return m.window.since(began)
}

// collectedWithin reports whether a garbage collection has ended in the last d.
func (m *memoryStats) collectedWithin(d time.Duration) bool {
	debug.ReadGCStats(&m.gc)
	return time.Since(m.gc.LastGC) <= d
}
