package hs2d

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/hook"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Game is a stack of scenes, and the [runtime.Controller] of a 2D game. Only the top
// scene gets input and time. Rendering starts at the topmost scene that is not an
// overlay.
//
// When a scene's own method pushes, pops or replaces a scene, the change takes effect
// once that method returns, in order with any others. The new top scene renders in the
// same frame and gets its first input in the next. A change requested from anywhere
// else, such as a timer of the Env, takes effect at once.
type Game struct {
	env     *runtime.Env
	stack   []staged
	pending []transition
	hasher  Hasher          `snapshot:"-"`
	seeds   uint64          // handed out so far
	outro   music           // of a level that has just left, for the next to take over
	checked [8]reflect.Type `snapshot:"-"` // of the latest scenes to pass checkScene
	passage passage         // the transition that is showing, or nil
	grading grading         // nil until there is an effect
	// recorder is nil while the first scene enters, as loading belongs to no frame.
	recorder *telemetry.Recorder

	busy      bool // in a scene's callback
	rendering bool
	disposed  bool

	musicHeard bool // whatever levels hold
}

// staged is a scene on the stack.
type staged struct {
	hooks
	scene   Scene
	overlay Overlayer
	updater Updater
	detail  detailer
	inbox   inbox
	typing  textEntry // while it is covered
	covered bool
	plain   bool // not a level, which times its own update and render
}

// transition removes the top scene, adds one, or both.
type transition struct {
	pop, push bool
	scene     Scene
	passage   passage // how it looks, unless it is a cut
}

// NewGame returns a game and enters its first scene. If that fails, the game ends with
// the error. The stack allocates again only when it grows past eight scenes.
func NewGame(env *runtime.Env, first Scene) *Game {
	const usualDepth = 8
	g := &Game{env: env, stack: make([]staged, 0, usualDepth), pending: make([]transition, 0, usualDepth)}
	for i := range usualDepth {
		g.stack[:usualDepth][i].inbox.reset()
	}
	g.PushScene(first)
	g.recorder = env.Telemetry
	return g
}

func (g *Game) begin(name string) telemetry.Span { return begin(g.recorder, name) }

// Env returns the host's services, as passed to [NewGame].
func (g *Game) Env() *runtime.Env {
	g.mustExist()
	return g.env
}

func (g *Game) mustExist() {
	if g == nil {
		panic("hs2d: the Game is nil; a scene gets it in Enter(*hs2d.Game) error, and must keep it")
	}
}

// NewSeed returns a seed for a random source. Each is different, and their
// sequence depends only on the Env's seed.
func (g *Game) NewSeed() uint64 {
	g.seeds++
	return nthSeed(g.env.Seed, g.seeds)
}

func nthSeed(seed, n uint64) uint64 {
	var h Hasher
	h.word(seed)
	h.word(n)
	h.word(0)
	return h.Sum()
}

// Top returns the top scene, or nil if there is none.
func (g *Game) Top() Scene {
	if len(g.stack) == 0 {
		return nil
	}
	return g.top().scene
}

func (g *Game) top() *staged { return &g.stack[len(g.stack)-1] }

// Depth returns the number of scenes on the stack.
func (g *Game) Depth() int { return len(g.stack) }

// PushScene covers the top scene with another.
func (g *Game) PushScene(s Scene) { g.ask(transition{push: true, scene: s}) }

// PopScene removes the top scene and uncovers the one below. If the stack is
// empty once all transitions have taken effect, the game quits.
func (g *Game) PopScene() { g.ask(transition{pop: true}) }

// ReplaceScene exits the top scene and enters s in its place. The scene below stays
// covered. Replacing a scene with itself restarts it.
func (g *Game) ReplaceScene(s Scene) { g.ask(transition{pop: true, push: true, scene: s}) }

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

// Dispose exits every scene, from the top down. The runtime calls it. Later changes of
// scene are ignored.
func (g *Game) Dispose() {
	if g.disposed = true; !g.busy {
		g.settle()
	}
}
