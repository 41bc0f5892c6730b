//go:build hosanna_telemetry

package telemetry

// limits are the sizes of all that a recorder keeps. It allocates them at once.
type limits struct {
	frames, events int // the latest; powers of two
	worst          int
	frameEvents    int
	nodes, meters  int
	// deltas bounds a window's memory, and is a power of two. In a second with more
	// frames, percentiles come from that many of the latest.
	deltas int
}

// maxMeters is the most different counters, and different pools.
const maxMeters = 128

// gameLimits take about 3 MB. The frames last 68 s at 60 FPS.
func gameLimits() limits {
	return limits{frames: 1 << 12, events: 1 << 16, worst: 16, frameEvents: 768, nodes: maxNodes, meters: maxMeters, deltas: 1 << 14}
}

// limitsWithin returns limits that take no more than memory. They double with it,
// the lists of names and of worst frames only until they are a game's.
func limitsWithin(memory int) limits {
	n, most := 1, gameLimits()
	for 2*n*leastMemory <= memory {
		n *= 2
	}
	return limits{
		frames: 128 * n, events: 512 * n, worst: min(4+n/2, most.worst), frameEvents: min(48*n, most.frameEvents),
		nodes: min(phaseCount+32*n, most.nodes), meters: min(16*n, most.meters), deltas: min(256*n, most.deltas),
	}
}
