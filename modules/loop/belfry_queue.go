package loop

import "time"

// call is a sleeper's request to be woken.
type call struct {
	deadline time.Duration
	sleeper  *sleeper
}

// callQueue is a binary heap, with the earliest deadline first. container/heap
// would need pointers, and in a crowd each comparison would then miss the cache.
type callQueue []call

func (q *callQueue) push(c call) {
	*q = append(*q, c)
	all, i := *q, len(*q)-1
	for ; i > 0 && all[(i-1)/2].deadline > c.deadline; i = (i - 1) / 2 {
		all[i] = all[(i-1)/2]
	}
	all[i] = c
}

func (q *callQueue) pop() call {
	all, n := *q, len(*q)-1
	first, last, i := all[0], all[n], 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && all[child+1].deadline < all[child].deadline {
			child++
		}
		if last.deadline <= all[child].deadline {
			break
		}
		all[i] = all[child]
	}
	all[i] = last
	all[n], *q = call{}, all[:n]
	return first
}

// sweep drops the calls of sleepers that have left.
func (q *callQueue) sweep() {
	all := *q
	*q = all[:0]
	for _, c := range all { // a push writes no further than the call just read
		if !c.sleeper.left {
			q.push(c)
		}
	}
	clear(all[len(*q):])
}
