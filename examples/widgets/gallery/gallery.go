// Package gallery has a screen for each family of widgets. Every screen is one function.
package gallery

import (
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/loading"
	"github.com/hosanna-go/hosanna/modules/hs2d/options"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Gallery holds the values that the widgets show and change.
type Gallery struct {
	Name          string
	Hints         bool
	Class, Level  int
	Luck          float64
	Room, Gem     int
	Line, Primes  int
	Asking, Light bool

	theme *ui.Theme
	gems  [len(gems)]*sprite.Frame
	pages [6]page
}

type page struct {
	name  string
	scene hs2d.Scene
}

const (
	quick            = 300 * time.Millisecond
	ground gfx.Color = 0x2b3a67ff
)

// Setup shows the first screen.
func (s *Gallery) Setup(env *runtime.Env) (runtime.Controller, error) {
	s.Name, s.Hints, s.Level, s.Luck = "Wren", true, 3, 0.6
	s.theme = ui.NewTheme(nil)
	settings, err := options.Load(env, options.Config{Theme: s.theme, Actions: []input.Button{input.OK, input.Back, input.Action}})
	if err != nil {
		log.Print(err) // what could be read has been applied
	}
	settings.Background = ground
	survey := loading.New(s.theme, countPrimes, func(g *hs2d.Game, primes int) {
		s.Primes = primes
		g.With(hs2d.CrossFade(quick)).PopScene()
	})
	s.pages = [...]page{
		{"Form", s.scene(form{s})}, {"List", s.scene(list{s})}, {"Grid", s.scene(grid{s})}, {"Dialogue", s.scene(talk{s})},
		{"Options", settings}, {"Loading", survey},
	}
	if err := s.cutGems(); err != nil {
		return nil, err
	}
	return hs2d.NewGame(env, s.scene(home{s})), nil
}

func (s *Gallery) scene(screen hs2d.Declarer) hs2d.Scene {
	scene := hs2d.NewUIScene(s.theme, screen)
	scene.Background = ground
	return scene
}

type home struct{ *Gallery }

func (s home) Declare(g *hs2d.Game, u *ui.UI) {
	u.At(ui.BottomRight).Color(0x8f9bc8ff).Label("Hosanna")
	if s.Primes > 0 {
		u.At(ui.BottomLeft).Color(0x8f9bc8ff).Labelf("%d primes", s.Primes)
	}
	u.Panel("Widgets", func() {
		u.Grid(2, func() {
			for _, p := range s.pages {
				if u.Button(p.name) {
					g.With(hs2d.Slide(quick, input.Left)).PushScene(p.scene)
				}
			}
		})
		if u.Toggle("Light theme", &s.Light) {
			if *s.theme = *ui.NewTheme(s.theme.Font); s.Light {
				s.theme.Paint(0xf3ead8ff, 0x3a2c28ff, 0xc2502eff)
			}
		}
		if u.Button("Quit") || u.Pressed(input.Back) {
			s.Asking = true
		}
	})
	u.Modal("Leave the gallery?", &s.Asking, func() {
		u.Label("Only the options are saved.")
		u.Grid(2, func() {
			if u.Button("Leave") {
				g.PopScene()
			}
			if u.First().Button("Stay") {
				s.Asking = false
			}
		})
	})
}

func back(g *hs2d.Game, u *ui.UI) {
	if u.Button("Back") || u.Pressed(input.Back) {
		g.With(hs2d.Slide(quick, input.Right)).PopScene()
	}
}

type form struct{ *Gallery }

func (s form) Declare(g *hs2d.Game, u *ui.UI) {
	u.Panel("New hero", func() {
		u.Limit(24).TextField("Name", &s.Name)
		u.Choice("Class", &s.Class, "Ranger", "Tinker", "Bard")
		u.IntSlider("Level", &s.Level, 1, 10)
		u.Slider("Luck", &s.Luck, 0, 1, 0.05)
		u.Toggle("Hints", &s.Hints)
		u.Progress("Power", s.Luck*float64(s.Level)/10)
		u.Grid(2, func() {
			if u.Disabled(s.Name == "").Button("Begin") {
				g.With(hs2d.CrossFade(quick)).ReplaceScene(s.pages[3].scene)
			}
			back(g, u)
		})
	})
}

type list struct{ *Gallery }

func (s list) Declare(g *hs2d.Game, u *ui.UI) {
	u.Tall().Width(220).Panel("100,000 rooms", func() {
		if u.Tall().List("Rooms", 100_000, &s.Room, func(i int) {
			u.Image(s.gems[i%len(gems)])
			u.Wide().Labelf("Room %d", i+1)
			u.Color(u.Theme.Muted).Label(gems[i%len(gems)].name)
		}) {
			s.Gem = s.Room % len(gems)
			g.With(hs2d.Wipe(quick, input.Down)).ReplaceScene(s.pages[2].scene)
		}
		back(g, u)
	})
}

type grid struct{ *Gallery }

func (s grid) Declare(g *hs2d.Game, u *ui.UI) {
	u.Panel("Satchel", func() {
		u.Row(func() {
			u.Grid(4, func() {
				for i, gem := range gems {
					if u.ImageButton(gem.name, s.gems[i]) || u.Focused() {
						s.Gem = i
					}
				}
				for range 4 {
					u.Disabled(true).ImageButton("Empty", nil)
				}
			})
			u.Rule()
			u.Width(126).Column(func() {
				u.Row(func() {
					u.Height(24).Image(s.gems[s.Gem])
					u.Color(gems[s.Gem].color.Lerp(u.Theme.Text, 0.3)).Label(gems[s.Gem].name)
				})
				u.Label(gems[s.Gem].lore)
			})
		})
		u.Space(2)
		back(g, u.Align(text.Right))
	})
}

type talk struct{ *Gallery }

func (s talk) Declare(g *hs2d.Game, u *ui.UI) {
	u.At(ui.TopLeft).Label("Press OK, or tap the box.")
	u.Icon(s.gems[s.Gem])
	leaving := u.Pressed(input.Back)
	switch s.Line {
	case 0:
		if answer, done := u.Markup().Dialogue("Ferryman", "The river is [#7fd4ff]high[/] tonight, and the lamp is low. Will you cross?", "Cross", "Wait"); done {
			s.Line = 1 + answer
		}
	case 1:
		_, done := u.Dialogue("Ferryman", "Then sit in the middle, and whatever calls to you from the reeds, do not answer. "+
			"It has had three of my passengers this year, and none of them had paid.")
		leaving = leaving || done
	default:
		_, done := u.Dialogue("Ferryman", "Wise. There is soup.")
		leaving = leaving || done
	}
	if leaving {
		s.Line = 0
		g.With(hs2d.Fade(2*quick, gfx.Black)).PopScene()
	}
}

// countPrimes stands in for work that takes a while, such as making a world.
func countPrimes(p *loading.Progress) (primes int, err error) {
	const limit = 10_000_000
	composite := make([]bool, limit)
	for n := 2; n < limit; n++ {
		if n%(limit/20) == 0 {
			p.Set(n, limit)
		}
		if !composite[n] {
			primes++
			for multiple := 2 * n; multiple < limit; multiple += n {
				composite[multiple] = true
			}
		}
	}
	return primes, p.Context().Err()
}
