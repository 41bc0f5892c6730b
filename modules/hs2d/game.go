package hs2d

import (
	"reflect"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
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
	repainted bool // nothing of the last picture is left in this frame, as under a level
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

// Dispose exits every scene, from the top down. The runtime calls it. Later changes of
// scene are ignored.
func (g *Game) Dispose() {
	if g.disposed = true; !g.busy {
		g.settle()
	}
}
