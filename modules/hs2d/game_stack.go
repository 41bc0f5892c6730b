package hs2d

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/hook"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// transition removes the top scene, adds one, or both.
type transition struct {
	pop, push bool
	scene     Scene
	passage   passage // how it looks, unless it is a cut
}

func (g *Game) ask(t transition) {
	g.mustExist()
	if g.disposed {
		return
	}
	if variant.Dev && g.rendering {
		g.env.Debug.Misuse("hs2d: a scene transition during Render")
	}
	g.pending = append(g.pending, t)
	if !g.busy {
		g.settle()
	}
}

// changing reports whether the top scene is about to leave or be covered.
func (g *Game) changing() bool { return len(g.pending) > 0 || g.disposed }

// settle follows every callback. It applies the transitions that were asked
// for, and those that they lead to.
func (g *Game) settle() {
	if g.busy = g.changing(); !g.busy {
		return
	}
	defer g.endTransitions()
	for _, t := range g.pending {
		if t.passage != nil && !g.disposed {
			t.passage.begin(g)
			break
		}
	}
	for i := 0; i < len(g.pending) && !g.disposed; i++ {
		if err := g.apply(g.pending[i]); err != nil {
			g.env.Quit(err)
			g.disposed = true
		} else if i == len(g.pending)-1 && !g.pending[i].push {
			g.refreshTop()
		}
	}
	if len(g.stack) == 0 && !g.disposed {
		g.env.Quit(nil)
	}
	if g.disposed && g.passage != nil {
		g.passage.end(g)
	}
	for g.disposed && len(g.stack) > 0 {
		g.exitTop()
	}
	if g.disposed {
		if g.grading != nil {
			g.grading.dispose()
		}
	}
}

// refreshTop brings up to date a scene that has been uncovered and is staying. It
// renders before its next update, and the scene above may have changed what it shows.
func (g *Game) refreshTop() {
	var stale interface{ redeclare() }
	if hook.Find(&stale, g.Top()); stale != nil && !g.disposed {
		stale.redeclare()
	}
}

// endTransitions runs even after a panic, so that none is applied twice and the
// game can still be disposed.
func (g *Game) endTransitions() {
	clear(g.pending)
	g.pending, g.busy = g.pending[:0], false
	g.outro.stop(g.env.Audio)
}

func (g *Game) apply(t transition) error {
	if t.push {
		if err := g.check(t.scene); err != nil {
			return err
		}
	}
	if t.pop && len(g.stack) > 0 {
		g.exitTop()
	}
	g.coverTop(t.push)
	if !t.push {
		return nil
	}
	var enterer Enterer
	if hook.Find(&enterer, t.scene); enterer != nil {
		span := g.begin("scene enter")
		err := enterer.Enter(g)
		if span.End(); err != nil {
			return err
		}
	}
	// The slot keeps its inbox from earlier scenes, so that a menu opens without allocating.
	g.stack = slices.Grow(g.stack, 1)[:len(g.stack)+1]
	top := g.top()
	top.scene, top.hooks = t.scene, hooksOf(t.scene)
	hook.Find(&top.overlay, t.scene)
	hook.Find(&top.updater, t.scene)
	hook.Find(&top.detail, t.scene)
	top.plain = !hook.Has[*LevelScene](t.scene)
	top.inbox.reset()
	return nil
}

func (g *Game) check(s Scene) error {
	t := reflect.TypeOf(s)
	switch {
	case s == nil:
		return errors.New("hs2d: the scene to enter is nil")
	case isNil(s):
		return fmt.Errorf("hs2d: the scene to enter is a nil %v", t)
	case slices.Contains(g.checked[:], t):
		return nil
	}
	err := checkScene(s)
	if err == nil {
		copy(g.checked[1:], g.checked[:])
		g.checked[0] = t
	}
	return err
}

func (g *Game) coverTop(covered bool) {
	if len(g.stack) == 0 || g.top().covered == covered {
		return
	}
	if g.top().covered = covered; covered {
		span := g.begin("scene cover")
		g.top().cover()
		span.End()
		g.top().typing.suspend(g.env)
	} else {
		g.top().typing.resume(g.env)
		span := g.begin("scene uncover")
		g.top().uncover()
		span.End()
	}
}

func (g *Game) exitTop() {
	g.coverTop(false)
	top := g.top()
	hooks := top.hooks
	*top = staged{inbox: top.inbox}
	g.stack = g.stack[:len(g.stack)-1]
	span := g.begin("scene exit")
	hooks.exit()
	span.End()
	g.env.StopText()
}
