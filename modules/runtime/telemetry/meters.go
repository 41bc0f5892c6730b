//go:build hosanna_telemetry

//hosanna:release

package telemetry

// Count adds n to a named counter for the current frame. Use constant names: a game's
// recorder has room for 128 counters, and ignores any further one.
func (r *Recorder) Count(name string, n int) {
	if r == nil || r.idle {
		return
	}
	if c := r.meters.counters.find(name); c != nil {
		c.frame += n
		c.used = true
	}
}

// Pool reports a pool's usage, usually once a frame. used is the most items that it held
// at once since the last report, and refused the number of requests that it refused
// since then. A game's recorder has room for 128 pools.
func (r *Recorder) Pool(name string, used, capacity, refused int) {
	if r == nil || r.idle {
		return
	}
	if p := r.meters.pools.find(name); p != nil {
		p.window.add(PoolStats{Name: name, Capacity: capacity, HighWater: used, Refused: refused})
		p.used = true
	}
}

// PoolGrew reports that a pool has allocated more room, some number of times
// since the last report. The counter "pool growths" adds up those of all pools.
//
//hosanna:release
func (r *Recorder) PoolGrew(name string, times int) {
	if r == nil {
		return
	}
	r.Count("pool growths", times)
	if p := r.meters.pools.find(name); p != nil {
		p.window.add(PoolStats{Name: name, Growths: times})
		p.used = true
	}
}

// registry is a fixed list of values by name, in the order of first use.
type registry[T any] struct {
	entries []entry[T]
	index   map[string]int
	next    int // where the next name is likely to be, since frames repeat themselves
	refused int
}

type entry[T any] struct {
	name  string
	value T
}

func (g *registry[T]) init(size int) {
	g.entries = make([]entry[T], 0, size)
	g.index = make(map[string]int, size)
}

// find returns a name's value, or nil if the name is new and there is no room.
func (g *registry[T]) find(name string) *T {
	i := g.next
	if i == len(g.entries) {
		i = 0
	}
	if i == len(g.entries) || g.entries[i].name != name {
		var known bool
		if i, known = g.index[name]; !known {
			if i = len(g.entries); i == cap(g.entries) {
				g.refused++
				return nil
			}
			g.index[name] = i
			g.entries = append(g.entries, entry[T]{name: name})
		}
	}
	g.next = i + 1
	return &g.entries[i].value
}

type counter struct {
	frame       int
	used        bool // in this window
	window, run CounterStats
}

type poolMeter struct {
	used        bool // in this window
	window, run PoolStats
}

func (c *CounterStats) add(d CounterStats) {
	c.Total += d.Total
	c.Max = max(c.Max, d.Max)
}

// over returns c with its name, and its average for a number of frames.
func (c CounterStats) over(name string, frames int) CounterStats {
	c.Name, c.Average = name, float64(c.Total)/float64(max(frames, 1))
	return c
}

func (p *PoolStats) add(q PoolStats) {
	*p = PoolStats{q.Name, max(p.Capacity, q.Capacity), max(p.HighWater, q.HighWater), p.Refused + q.Refused, p.Growths + q.Growths}
}

type meters struct {
	counters registry[counter]
	pools    registry[poolMeter]
}

func (m *meters) endFrame() {
	for i := range m.counters.entries {
		c := &m.counters.entries[i].value
		c.window.add(CounterStats{Total: c.frame, Max: c.frame})
		c.frame = 0
	}
}

// endWindow moves the window's figures into w and into the run.
func (m *meters) endWindow(w *Window) {
	w.Counters, w.Pools = w.Counters[:0], w.Pools[:0]
	for i := range m.counters.entries {
		e := &m.counters.entries[i]
		if c := &e.value; c.used {
			w.Counters = append(w.Counters, c.window.over(e.name, w.Stats.WindowFrameCount))
			c.run.add(c.window)
			c.window, c.used = CounterStats{}, false
		}
	}
	for i := range m.pools.entries {
		if p := &m.pools.entries[i].value; p.used {
			w.Pools = append(w.Pools, p.window)
			p.run.add(p.window)
			p.window, p.used = PoolStats{}, false
		}
	}
}
