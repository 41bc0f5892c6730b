package crowd

// footing is the part in a stack of a body that stands on another.
type footing struct {
	on      *member
	carried bool
	firm    bool // the stack rests on a body that is Grounded or immovable
}

// carry adds to a body's move what the one under it does beyond its wish, which is all
// that the body's own turn could allow for. The lower one is carried first.
func carry(bodies []Body, footings []footing, i int32) {
	b, f := &bodies[i], &footings[i]
	if !b.Stands || f.carried {
		return
	}
	f.carried = true
	on := f.on
	if on.jumps {
		return
	}
	carry(bodies, footings, on.index)
	under := &bodies[on.index]
	b.Move.X += under.Move.X
	// A wall may yet stop a body that is not firm, so only its rise counts.
	sink := min(under.Move.Y, 0)
	switch {
	case on.lightness == 0:
		f.firm = true
		return
	case under.Grounded:
		f.firm, sink = true, min(under.Move.Y, on.move.Y)
	case under.Stands && footings[on.index].firm:
		f.firm, sink = true, under.Move.Y
	}
	b.Move.Y += sink - min(on.move.Y, 0)
}
