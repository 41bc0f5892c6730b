package collision

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

// lateIndex holds bodies that have changed since the index was built, so that
// a game can move and query in turn without building it again. It hangs a
// linked list on each bucket of the index's tables.
type lateIndex struct {
	// next has a link for each slot and then one for each bucket. A link is a
	// slot counted from 1, or 0 at the end of a list.
	next []int32
	back []int32 // by slot: where in next its link is
}

func newLateIndex(capacity, buckets int) lateIndex {
	return lateIndex{next: make([]int32, capacity+buckets), back: make([]int32, capacity)}
}

// head returns where in next the list of a bucket begins.
func (l *lateIndex) head(t *table, bucket int64) int {
	return len(l.back) + t.first + int(bucket&t.wrap)
}

// add files a body in its table, which grows to hold it.
func (l *lateIndex) add(t *table, c *collider, slot int32) {
	pos, half := c.place(), c.extent()
	margin := slack(pos) + slack(half)
	t.admit(c, half.Add(geom.V(margin, margin)))
	t.cover(pos)
	head := l.head(t, t.column(pos.X)+t.row(pos.Y)*t.stride)
	if first := l.next[head]; first != 0 {
		l.back[first-1] = slot
	}
	l.next[slot], l.back[slot], l.next[head] = l.next[head], int32(head), slot+1
	t.late = true
}

// clear empties every list.
func (l *lateIndex) clear(tables []table) {
	for i := range tables {
		if t := &tables[i]; t.late {
			clear(l.next[l.head(t, 0):][:t.wrap+1])
		}
	}
}

func (l *lateIndex) remove(slot int32) {
	next := l.next[slot]
	l.next[l.back[slot]] = next
	if next != 0 {
		l.back[next-1] = l.back[slot]
	}
}

// near appends, once, every body of a table whose centre is in r, and counts
// those that it looks at.
func (l *lateIndex) near(slots []int32, t *table, r geom.Rect, colliders []collider) (_ []int32, looks int) {
	left, top, bottom := t.column(r.Min.X), t.row(r.Min.Y), t.row(r.Max.Y)
	columns := t.column(r.Max.X) - left + 1
	whole := float64(columns)*float64(bottom-top+1) > float64(t.wrap)
	if whole {
		columns, bottom = t.wrap+1, top
	}
	for row := top; row <= bottom; row++ {
		for column := range columns {
			for link := l.next[l.head(t, left+column+row*t.stride)]; link != 0; link = l.next[link-1] {
				looks++
				if pos := colliders[link-1].place(); within(pos, &r) && (whole || t.row(pos.Y) == row) {
					slots = append(slots, link-1)
				}
			}
		}
	}
	return slots, looks
}
