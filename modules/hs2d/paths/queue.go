package paths

// queue is a binary heap of nodes, each at most once, so that it never outgrows its room.
type queue struct {
	entries []entry
	slots   []int32 // for each node, its index in entries plus one, or 0
}

type entry struct {
	key  uint64
	node int32
}

func newQueue(nodes int) queue {
	return queue{entries: make([]entry, 0, nodes), slots: make([]int32, nodes)}
}

func (q *queue) reset() {
	for _, e := range q.entries {
		q.slots[e.node] = 0
	}
	q.entries = q.entries[:0]
}

// set adds a node, or lowers its key.
func (q *queue) set(node int32, key uint64) {
	i := int(q.slots[node]) - 1
	if i < 0 {
		i = len(q.entries)
		q.entries = q.entries[:i+1]
	}
	q.raise(i, entry{key, node})
}

// pop removes the node with the least key. The gap sinks to the bottom, where the last
// entry most likely belongs, which saves a comparison at each level.
func (q *queue) pop() int32 {
	all, last := q.entries, len(q.entries)-1
	node, i := all[0].node, 0
	for child := 1; child < last; child = 2*i + 1 {
		child += int((all[child+1].key - all[child].key) >> 63)
		if child == last {
			break
		}
		q.put(i, all[child])
		i = child
	}
	q.raise(i, all[last])
	q.entries, q.slots[node] = all[:last], 0
	return node
}

func (q *queue) raise(i int, e entry) {
	for ; i > 0 && e.key < q.entries[(i-1)/2].key; i = (i - 1) / 2 {
		q.put(i, q.entries[(i-1)/2])
	}
	q.put(i, e)
}

func (q *queue) put(i int, e entry) { q.entries[i], q.slots[e.node] = e, int32(i+1) }
