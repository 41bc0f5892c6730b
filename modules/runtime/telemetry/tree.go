//go:build hosanna_telemetry

package telemetry

import "time"

// The phases of a frame, which are also the first nodes of the span tree.
const (
	phaseServices = iota
	phaseUpdate
	phaseRender
	phasePresent
	phaseHost // outside Tick; only the spans in it are timed
	phaseCount
)

// maxNodes is the most phases and different spans.
const maxNodes = phaseCount + 250

// nodeID is an index into the tree's nodes. A parent's is below its children's.
type nodeID uint8

// node is a phase, or all the spans with one name and one parent. A span that
// recurses makes a child, so a node is never open twice.
type node struct {
	name   string
	parent *node
	id     nodeID

	serial uint64 // changes whenever the node opens or closes
	began  time.Duration
	// The nodes that were begun next last time. Frames repeat themselves, so
	// these spare most look-ups.
	afterBegin, afterEnd *node

	frame  tally // the frame under way
	window tally
	run    tally // up to the last window
}

// tally sums calls and their time.
type tally struct {
	count      int
	total, max time.Duration
}

func (t *tally) add(u tally) {
	t.count += u.count
	t.total += u.total
	t.max = max(t.max, u.max)
}

// usage is a node's share of one frame.
type usage struct {
	id    nodeID
	count int32
	total time.Duration
}

type childKey struct {
	parent nodeID
	name   string
}

type spanTree struct {
	open     *node
	guess    **node
	nodes    []node // never reallocated
	children map[childKey]*node
	touched  []*node // the spans that ended in the frame under way
	refused  int     // calls of Begin that found the tree full
}

func (t *spanTree) init(size int) {
	t.nodes = make([]node, 0, size)
	t.children = make(map[childKey]*node, size-phaseCount)
	t.touched = make([]*node, 0, size)
	for id, name := range [phaseCount]string{"services", "update", "render", "present", "host"} {
		t.nodes = append(t.nodes, node{name: name, id: nodeID(id)})
	}
	t.enter(phaseHost)
}

// enter opens a phase.
func (t *spanTree) enter(phase nodeID) {
	t.open = &t.nodes[phase]
	t.guess = &t.open.afterBegin
}

// child finds or adds a child of the open node. It returns nil if there is no room.
func (t *spanTree) child(name string) *node {
	key := childKey{t.open.id, name}
	if n := t.children[key]; n != nil {
		return n
	}
	if len(t.nodes) == cap(t.nodes) {
		t.refused++
		return nil
	}
	t.nodes = append(t.nodes, node{name: name, parent: t.open, id: nodeID(len(t.nodes))})
	n := &t.nodes[len(t.nodes)-1]
	t.children[key] = n
	return n
}

// add counts one call of a span.
func (t *spanTree) add(n *node, took time.Duration) {
	if n.frame.count == 0 {
		t.touched = append(t.touched, n)
	}
	n.frame.add(tally{1, took, took})
}

// endFrame moves the frame's spans into the window and appends them to used.
func (t *spanTree) endFrame(used []usage) []usage {
	for _, n := range t.touched {
		used = append(used, usage{n.id, int32(n.frame.count), n.frame.total})
		n.window.add(n.frame)
		n.frame = tally{}
	}
	t.touched = t.touched[:0]
	return used
}

// endWindow moves the window's spans into the run, and appends them to spans
// with each parent before its children.
func (t *spanTree) endWindow(spans []SpanStats) []SpanStats {
	t.walk(func(n *node, depth int) {
		if w := n.window; w.count > 0 {
			parent := ""
			if n.parent != nil {
				parent = n.parent.name
			}
			spans = append(spans, SpanStats{
				Name: n.name, Parent: parent, Depth: depth,
				Count: w.count, Total: w.total, Average: w.total / time.Duration(w.count), Max: w.max,
			})
			n.run.add(w)
			n.window = tally{}
		}
	})
	return spans
}

// walk visits the nodes depth first, siblings in the order of their first use.
func (t *spanTree) walk(visit func(n *node, depth int)) {
	// Id 0 is a phase and so nobody's child, which lets it stand for none.
	var first, next [maxNodes]nodeID
	for id := len(t.nodes) - 1; id >= phaseCount; id-- {
		parent := t.nodes[id].parent.id
		first[parent], next[id] = nodeID(id), first[parent]
	}
	var descend func(id nodeID, depth int)
	descend = func(id nodeID, depth int) {
		visit(&t.nodes[id], depth)
		for child := first[id]; child != 0; child = next[child] {
			descend(child, depth+1)
		}
	}
	for phase := range nodeID(phaseCount) {
		descend(phase, 0)
	}
}
