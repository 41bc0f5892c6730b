package hs2d

import (
	"fmt"
	"slices"
)

// History gives a turn-based level its undo. It saves a [Snapshot] before each move, so
// a move may change anything that a snapshot holds, and needs no code to reverse it.
//
// Make one in [Gameplay.Start], and keep it in a field. Restoring a snapshot of your own
// leaves the history as it is. Each move allocates a snapshot.
type History struct {
	level *LevelScene
	depth int
	moves []undoable // oldest first
}

// undoable is the level as it was before a move. That is never saved again, so a
// rewind has no need of a copy.
type undoable struct {
	before *Snapshot `snapshot:"shallow"`
}

// NewHistory returns a history that can undo the last depth moves of a level, or all of
// them if depth is 0.
func NewHistory(l *LevelScene, depth int) *History {
	l.mustHaveEntered()
	if depth < 0 {
		l.Check(fmt.Errorf("hs2d: the depth of a history is %d; it must be 0 or more", depth))
	}
	return &History{level: l, depth: depth}
}

// Do saves the level and then calls move, which reports whether it changed anything. If it
// did not, as when a wall is in the way, there is nothing to undo. During a step, both
// happen when that step ends. An error from saving ends the game.
func (h *History) Do(move func() bool) {
	h.betweenSteps(func() error {
		this := undoable{NewSnapshot(h.level)}
		if err := this.before.Save(); err != nil {
			return err
		}
		h.moves = append(h.moves, this) // first, since the move may call Do or Undo
		if !move() {
			h.moves = slices.DeleteFunc(h.moves, func(u undoable) bool { return u == this })
		} else if h.depth > 0 && len(h.moves) > h.depth {
			h.moves = slices.Delete(h.moves, 0, len(h.moves)-h.depth)
		}
		return nil
	})
}

// Undo returns the level to where it was just before the last move, if there is one.
// During a step, that happens when the step ends.
func (h *History) Undo() {
	h.betweenSteps(func() error {
		last := len(h.moves) - 1
		if last < 0 {
			return nil
		}
		before := h.moves[last].before
		h.moves = slices.Delete(h.moves, last, last+1)
		return before.Restore()
	})
}

// Len returns the number of moves that can be undone.
func (h *History) Len() int { return len(h.moves) }

func (h *History) betweenSteps(do func() error) {
	if h == nil || h.level == nil {
		panic("hs2d: the history has no level; make it with NewHistory in Start")
	}
	if l := h.level; l.stepping {
		l.postponed = append(l.postponed, postponed{do: func(*Snapshot) error { return do() }})
	} else {
		l.Check(do())
	}
}
