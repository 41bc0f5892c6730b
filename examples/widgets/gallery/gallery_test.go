package gallery_test

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/widgets/gallery"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func start(t *testing.T, c gametest.Config) (*gametest.Game, *gallery.Gallery) {
	if c.Width == 0 {
		c.Width, c.Height = 320, 180
	}
	s := new(gallery.Gallery)
	return gametest.New(t, c, s.Setup), s
}

func open(g *gametest.Game, label string) {
	g.Click(label)
	g.Run(20)
}

func TestEveryScreenLooksAsItShould(t *testing.T) {
	g, _ := start(t, gametest.Config{})
	g.Run(1)
	g.AssertGolden("testdata/home.png")
	for _, page := range []string{"Form", "List", "Grid", "Dialogue"} {
		open(g, page)
		if page == "Dialogue" {
			g.Run(90)
		} else {
			g.Tap(input.Down)
		}
		g.AssertGolden("testdata/" + page + ".png")
		g.Tap(input.Back)
		g.Run(40)
	}
	open(g, "Options")
	g.AssertGolden("testdata/options.png")
	g.Click("Controls")
	g.Click("X")
	g.Run(60)
	g.AssertGolden("testdata/capture.png")
	g.TapKey(input.KeyZ)
	g.AssertGolden("testdata/conflict.png")
	g.Click("Done")
	g.Click("Back")
	g.Click("Loading")
	g.Run(18)
	g.AssertGolden("testdata/loading.png")
	g.RunUntil(10, func() bool { return g.Shows("664579 primes") })
	g.Run(20)
	g.Click("Quit")
	g.AssertGolden("testdata/modal.png")
	g.Click("Stay")
	g.Click("Light theme")
	open(g, "Form")
	g.Focus("Name")
	g.TapKey(input.KeyEnter)
	g.Input().SetKey(input.KeyShiftLeft, true)
	g.TapKey(input.KeyArrowLeft)
	g.TapKey(input.KeyArrowLeft)
	g.AssertGolden("testdata/light.png")
	g.TapKey(input.KeyEnter)
	g.Input().SetPads([]input.Pad{{Buttons: 1 << input.OK}})
	g.Run(1)
	g.AssertGolden("testdata/keyboard.png")
}

func TestTheFormAt1080p(t *testing.T) {
	g, _ := start(t, gametest.Config{Width: 1920, Height: 1080})
	g.Click("Form")
	for range 7 {
		g.Tick(1e9)
	}
	g.Tap(input.Down)
	g.AssertGolden("testdata/1080p.png")
}

func TestATestWorksWidgetsByTheirLabels(t *testing.T) {
	file := filepath.Join(t.TempDir(), "form.hsr")
	g, s := start(t, gametest.Config{Record: file})
	open(g, "Form")
	g.Set("Name", "Zoë")
	g.Set("Class", "Bard")
	g.Set("Level", "7")
	g.Set("Luck", "25%")
	g.Click("Hints")
	assert.Equal(t, "off", g.Widget("Hints").Value)
	open(g, "Back")
	open(g, "List")
	g.Set("Rooms", "Room 30")
	open(g, "Room 28")
	assert.True(t, g.Shows("Satchel"))
	require.NoError(t, g.Close())

	replayed := new(gallery.Gallery)
	gametest.Replay(t, gametest.Config{Width: 320, Height: 180}, replayed.Setup, file)
	for _, s := range []*gallery.Gallery{s, replayed} {
		assert.Equal(t, []any{"Zoë", 2, 7, 0.25, false, 27}, []any{s.Name, s.Class, s.Level, s.Luck, s.Hints, s.Room})
	}
}

func TestTheFormStaysOnAScreenThatChangesShape(t *testing.T) {
	g, s := start(t, gametest.Config{Widen: true, WindowSize: image.Pt(640, 360)})
	open(g, "Form")
	for _, size := range []image.Point{{1280, 360}, {360, 720}} {
		g.Resize(size.X, size.Y)
		g.Run(2)
		screen, title := geom.FromImage(g.Runtime().Env().Screen.Bounds()), g.Widget("New hero").Bounds
		assert.InDelta(t, screen.Center().X, title.Center().X, 1)
		before := s.Hints
		g.TapAt(g.Widget("Hints").Bounds.Center())
		g.Run(1)
		assert.NotEqual(t, before, s.Hints)
	}
}

// wander visits every page, and never leaves the gallery.
func wander(s *gallery.Gallery) func(int, *input.Manager) {
	keys := [...]input.Key{
		input.KeyEnter, input.KeyArrowDown, input.KeyArrowRight, input.KeyEnter, input.KeyTab, input.KeyEnd, input.KeyEscape,
		input.KeyArrowRight, input.KeyEnter, input.KeyPageDown, input.KeyEscape, input.KeyArrowDown, input.KeyEscape,
	}
	return func(frame int, in *input.Manager) {
		key := keys[frame/4%len(keys)]
		if s.Asking {
			key = input.KeyEscape
		}
		if frame%4 == 0 {
			in.SetKey(key, true)
			in.SetKey(key, false)
			in.Type('a')
		}
	}
}

func TestTheGalleryRewinds(t *testing.T) {
	s := new(gallery.Gallery)
	gametest.New(t, gametest.Config{Width: 320, Height: 180, Script: wander(s)}, s.Setup).AssertRewinds(400)
}

func TestAScreenThatIsBeingWorkedAllocatesNothing(t *testing.T) {
	for _, page := range []string{"Form", "List", "Grid"} {
		working := false
		g, _ := start(t, gametest.Config{Script: func(frame int, in *input.Manager) {
			if working {
				in.SetButton(0, input.Down, frame%4 == 0)
				in.SetButton(0, input.Right, frame%4 == 2)
				in.SetMousePos(geom.V(160, float64(frame*7%180)))
			}
		}})
		open(g, page)
		working = true
		g.Run(60)
		g.AssertNoAllocs(60)
	}
}
