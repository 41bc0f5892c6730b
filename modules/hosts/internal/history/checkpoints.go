package history

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

const (
	// The budget must hold the fewest, and more than the most would save no time.
	fewestCheckpoints, mostCheckpoints = 8, 200
	// nearby is the distance, in frames, within which checkpoints count as equally near.
	nearby = 30
)

// checkpoint is the game at the end of a frame.
type checkpoint struct {
	frame  int
	at     int  // in the log's bytes
	proven bool // the ticks up to the next checkpoint have run again, and did not end the game
	game   *snapshot.Snapshot
	wishes wishes
}

// checkpoints holds as many as fit a budget.
type checkpoints struct {
	runtime *runtime.GameRuntime
	budget  int

	kept   []*checkpoint // in the order of their frames
	spare  []*checkpoint
	size   int // of both
	latest int // the size of the last one saved
}

// before returns the index of the last checkpoint that is not after a frame.
func (cs *checkpoints) before(frame int) int {
	i, _ := slices.BinarySearchFunc(cs.kept, frame+1, func(c *checkpoint, frame int) int { return c.frame - frame })
	return i - 1
}

// save adds the game as it stands. The checkpoints that make way are those least
// needed around the frame in focus.
func (cs *checkpoints) save(frame, at, focus int) error {
	if len(cs.spare) == 0 && (len(cs.kept) == mostCheckpoints || cs.size+cs.latest > cs.budget) {
		cs.thin(focus)
	}
	c := cs.takeSpare()
	c.game.SetLimit(cs.budget / fewestCheckpoints)
	previous := cs.before(frame)
	if previous >= 0 {
		c.game.Reserve(cs.kept[previous].game)
	}
	if err := cs.fill(c, frame); errors.Is(err, snapshot.ErrTooLarge) {
		return fmt.Errorf("%w, or raise Config.RewindMemory, which must hold %d snapshots", err, fewestCheckpoints)
	} else if err != nil {
		return err
	}
	if cs.latest = c.game.Size(); cs.latest > cs.budget/fewestCheckpoints {
		return fmt.Errorf(`a snapshot of the game takes %d kB, and Config.RewindMemory must hold %d; raise it, or tag large fields snapshot:"shallow"`,
			cs.latest>>10, fewestCheckpoints)
	}
	cs.size += cs.latest
	c.at, c.proven = at, previous >= 0 && cs.kept[previous].proven
	cs.kept = slices.Insert(cs.kept, previous+1, c)
	for cs.size > cs.budget {
		if len(cs.spare) == 0 {
			cs.thin(focus)
		}
		cs.takeSpare()
	}
	return nil
}

func (cs *checkpoints) fill(c *checkpoint, frame int) error {
	c.frame = frame
	c.wishes.save(cs.runtime.Env())
	return c.game.Save()
}

// takeSpare returns a checkpoint that no longer counts towards the size.
func (cs *checkpoints) takeSpare() *checkpoint {
	if len(cs.spare) == 0 {
		return &checkpoint{game: runtime.NewSnapshot(cs.runtime)}
	}
	last := len(cs.spare) - 1
	c := cs.spare[last]
	cs.spare = slices.Delete(cs.spare, last, last+1)
	cs.size -= c.game.Size()
	return c
}

// thin spares the checkpoint whose loss leaves the smallest gap for its distance
// from the focus. The first and the last stay.
func (cs *checkpoints) thin(focus int) {
	victim, least := 1, math.Inf(1)
	for i := 1; i < len(cs.kept)-1; i++ {
		gap, distance := cs.kept[i+1].frame-cs.kept[i-1].frame, cs.kept[i].frame-focus
		if loss := float64(gap) / float64(max(distance, -distance)+nearby); loss < least {
			victim, least = i, loss
		}
	}
	cs.kept[victim-1].proven = cs.kept[victim-1].proven && cs.kept[victim].proven
	cs.release(victim, victim+1)
}

func (cs *checkpoints) release(from, to int) {
	cs.spare = append(cs.spare, cs.kept[from:to]...)
	cs.kept = slices.Delete(cs.kept, from, to)
}

func (cs *checkpoints) restore(c *checkpoint) error {
	if err := c.game.Restore(); err != nil {
		return err
	}
	return c.wishes.restore(cs.runtime.Env())
}
