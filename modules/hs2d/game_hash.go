package hs2d

// StateHash returns a hash of the state of every scene that is a [StateHasher]. The
// runtime calls it for each recorded or replayed frame.
func (g *Game) StateHash() uint64 {
	h := g.freshHasher()
	for i := range g.stack {
		h.Int(i)
		g.stack[i].hashState(h)
	}
	return h.Sum()
}

// DetailHash returns a hash of the state that [LevelScene.Hash] covers and StateHash
// does not, for every level on the stack. Recordings from version 2 on compare both.
func (g *Game) DetailHash() uint64 {
	h := g.freshHasher()
	for i := range g.stack {
		if detail := g.stack[i].detail; detail != nil {
			detail.hashDetail(h)
		}
	}
	return h.Sum()
}

// freshHasher keeps what the hasher knows of the pools of earlier levels, whose
// handles a game may still have.
func (g *Game) freshHasher() *Hasher {
	g.hasher.sum, g.hasher.version1 = 0, g.env.ReplaysVersion1()
	return &g.hasher
}
