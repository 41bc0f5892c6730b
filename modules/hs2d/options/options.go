// Package options is a ready-made options scene: volumes, full screen, the frame rate,
// and the keys and pad buttons of a game's actions. It saves each change, and [Load]
// applies them at the next start.
package options

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/aside"
	"github.com/hosanna-go/hosanna/modules/hs2d/lang"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Config says what the scene offers. The zero value offers volumes, full screen and the
// frame rate.
type Config struct {
	// Theme styles the scene. Nil means the default.
	Theme *ui.Theme
	// Actions are the buttons that a player can rebind, under their names in Env.Bindings.
	// Define them before Load.
	Actions []input.Button
	// Players is the number of players who have their own bindings. Zero means one.
	Players int
	// Buses each get a slider, below the master volume's. Nil means music and effects. A
	// volume is the square of its slider's value.
	Buses []audio.Bus
	// Rates are the target frame rates to choose from, where 0 follows the display. Nil
	// means 0, 30, 60 and 120. An empty list leaves the row out.
	Rates []int
	// KeepRate makes Load ignore the saved frame rate, for example when the game was
	// started with -fps.
	KeepRate bool
	// Words, unless nil, adds a row for choosing its language, which is saved. The scene
	// uses it to translate its own English texts and the names of buses, actions and
	// keys.
	Words *lang.Table
	// Translate, unless nil, is applied to each of those texts, after Words. It suits a
	// game that has no such table.
	Translate func(english string) string
	// More, unless nil, declares additional rows, below the scene's own. The game must
	// save their values itself.
	More hs2d.Declarer
}

// Scene is the options scene. Push it to open it; it pops itself when the player presses
// Back. While it waits for a key to bind, Escape, a tap outside the box or five seconds
// without input cancel the wait.
type Scene struct {
	*hs2d.UIScene
	config Config
	env    *runtime.Env
	game   *hs2d.Game

	settings     settings
	unsaved      bool
	failed       bool     // the latest save did
	rates, buses []string // as they are shown
	controls     controls

	outside outside `snapshot:"-"`
}

func init() { aside.Add[Scene]() }

// outside is what the scene knows of things that a snapshot leaves as they are.
type outside struct {
	applied  settings
	words    map[string]string
	language int // of the words
	labels   map[input.Control]string
	bound    []input.Control
}

// Load applies the saved options, and returns the scene for changing them. Call it once,
// in the game's setup.
//
// The scene is nil only if the Config is invalid. After any other error, such as a
// malformed line in the saved options, the rest has been applied and the scene works, so
// log the error and continue. Saved settings that Load does not recognise are preserved.
func Load(env *runtime.Env, c Config) (*Scene, error) {
	if c.Buses == nil {
		c.Buses = []audio.Bus{audio.Music, audio.Effects}
	}
	if c.Rates == nil {
		c.Rates = []int{0, 30, 60, 120}
	}
	if err := c.check(); err != nil {
		return nil, err
	}
	s := &Scene{config: c, env: env, outside: outside{words: map[string]string{}, labels: map[input.Control]string{}}}
	s.UIScene = hs2d.NewUIScene(c.Theme, hs2d.DeclareFunc(s.declare))
	s.settings = defaults(env, len(c.Buses))
	s.outside.applied = defaults(env, len(c.Buses))
	for _, bus := range c.Buses {
		first, size := utf8.DecodeRuneInString(string(bus))
		s.buses = append(s.buses, string(unicode.ToUpper(first))+string(bus[size:]))
	}
	err := s.load()
	if rate := s.settings.rate; rate != unchosen && !c.KeepRate {
		err = errors.Join(err, env.SetTargetFPS(float64(rate)))
	}
	s.apply()
	if len(c.Actions) > 0 {
		err = errors.Join(err, env.LoadBindings())
	}
	return s, err
}

func (c *Config) check() error {
	if c.Players < 0 || c.Players > input.MaxPlayers {
		return fmt.Errorf("options: Config.Players is %d; it must be from 0 to %d", c.Players, input.MaxPlayers)
	}
	for _, b := range c.Actions {
		if b == 0 || b > input.LastButton {
			return fmt.Errorf("options: Config.Actions has %v; each must be from %v to %v", b, input.Up, input.LastButton)
		}
	}
	for _, rate := range c.Rates {
		if rate < 0 || rate > maxRate {
			return fmt.Errorf("options: Config.Rates has %d; each must be from 0 to %d", rate, maxRate)
		}
	}
	if slices.Contains(c.Buses, "") {
		return errors.New("options: Config.Buses has a bus with no name")
	}
	return nil
}

// say returns the text for some English. It asks Translate once in each visit.
func (s *Scene) say(english string) string {
	if w := s.config.Words; w != nil && w.Current != s.outside.language {
		s.outside.language = w.Current
		clear(s.outside.words)
	}
	said, known := s.outside.words[english]
	if !known {
		if said = english; s.config.Words != nil {
			said = s.config.Words.Get(english)
		}
		if s.config.Translate != nil {
			said = cmp.Or(s.config.Translate(said), said)
		}
		s.outside.words[english] = said
	}
	return said
}

// Enter shows the first page. Music that a level has paused plays while the scene is
// open, so that the player can hear its volume.
func (s *Scene) Enter(g *hs2d.Game) error {
	clear(s.outside.words)
	s.nameRates()
	s.apply()
	s.enterControls()
	s.game = g
	g.SetMusicHeard(true)
	return s.UIScene.Enter(g)
}

func (s *Scene) nameRates() {
	s.rates = s.rates[:0]
	for _, rate := range s.config.Rates {
		s.rates = append(s.rates, s.rateName(rate))
	}
	s.rates = append(s.rates, s.rateName(int(s.env.TargetFPS()))) // for a target that is none of them
}

func (s *Scene) rateName(rate int) string {
	if rate == 0 {
		return s.say("Display")
	}
	return strconv.Itoa(rate) + " " + s.say("FPS")
}

// HandleInputs passes the events to the widgets, or captures the key that is being
// bound.
func (s *Scene) HandleInputs(inputs []input.Event) {
	s.apply()
	s.UIScene.HandleInputs(s.capture(inputs))
	if s.apply(); !s.UI.Dragging() {
		s.save()
	}
}

// Exit saves a value that was still being dragged.
func (s *Scene) Exit() {
	s.save()
	s.game.SetMusicHeard(false)
	s.UIScene.Exit()
}

// String names the scene.
func (s *Scene) String() string { return "options" }

func (s *Scene) declare(g *hs2d.Game, u *ui.UI) {
	if s.controls.open {
		s.declareControls(u)
		return
	}
	u.Panel(s.say("Options"), func() {
		u.Scroll(func() {
			s.declareSettings(u)
			if s.config.More != nil {
				s.config.More.Declare(g, u)
			}
		})
		s.declareFailure(u)
		u.Row(func() {
			if len(s.config.Actions) > 0 && u.Button(s.say("Controls")) {
				s.controls.open = true
			}
			if u.Button(s.say("Back")) || u.Pressed(input.Back) {
				g.PopScene()
			}
		})
	})
}

func (s *Scene) declareFailure(u *ui.UI) {
	if s.failed {
		u.Color(u.Theme.Warning).Label(s.say("Could not save"))
	}
}

func (s *Scene) declareSettings(u *ui.UI) {
	set := &s.settings
	if w := s.config.Words; w != nil && u.ID(-1).Choice(s.say("Language"), &w.Current, w.Languages()...) {
		s.unsaved, set.language = true, w.Languages()[w.Current]
		s.nameRates()
		s.describe()
	}
	for i := range set.volumes {
		label := "Volume"
		if i > 0 {
			label = s.buses[i-1]
		}
		if u.Slider(s.say(label), &set.volumes[i], 0, 1, 0.1) {
			s.unsaved = true
			s.apply() // before the theme's next cue is heard
		}
	}
	if u.Toggle(s.say("Full screen"), &set.fullscreen) {
		s.unsaved, set.choseFullscreen = true, true
	}
	rates := s.config.Rates
	names, at := s.rates[:len(rates)], slices.IndexFunc(rates, func(rate int) bool { return float64(rate) == s.env.TargetFPS() })
	if at < 0 {
		names, at = s.rates, len(rates)
	}
	if len(rates) > 0 && u.Choice(s.say("Frame rate"), &at, names...) {
		s.unsaved, set.rate = true, rates[at]
		_ = s.env.SetTargetFPS(float64(set.rate)) // Load has checked it
	}
}
