//go:build hosanna_dev && !hosanna_telemetry

package travel_test

import (
	"bytes"
	"hash/crc32"
	"log"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	platformer "github.com/hosanna-go/hosanna/examples/platformer/game"
	shooter "github.com/hosanna-go/hosanna/examples/shooter/game"
	survivors "github.com/hosanna-go/hosanna/examples/survivors/game"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

type example struct {
	frames int
	// start returns a new game, and a function that names its scene.
	start func() (session.Config, session.Setup, func() [2]int)
}

func examples() map[string]example {
	return map[string]example{
		"shooter": {1200, func() (session.Config, session.Setup, func() [2]int) {
			g := shooter.New()
			return g.Config(), g.Setup, func() [2]int { return [2]int{int(g.Status().Screen)} }
		}},
		"platformer": {3000, func() (session.Config, session.Setup, func() [2]int) {
			g := platformer.New()
			return g.Config(), g.Setup, func() [2]int { return [2]int{int(g.Status().Screen), g.Status().Level} }
		}},
		"survivors": {140, func() (session.Config, session.Setup, func() [2]int) {
			g := survivors.New()
			return g.Config(), g.Setup, func() [2]int { return [2]int{g.Screen()} }
		}},
	}
}

// watched is a session as a window runs it.
type watched struct {
	*session.Session
	screen *raster.Screen
}

func watch(t *testing.T, c session.Config, setup session.Setup) watched {
	t.Helper()
	c.Store = store.Memory{}
	s, err := session.Open(c)
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	screen, err := raster.New(c.Width, c.Height)
	require.NoError(t, err)
	require.NoError(t, s.Start(session.Platform{Screen: screen, Picture: screen.RGBA}, setup))
	return watched{s, screen}
}

func (w watched) tick() { w.Tick(time.Second / 60) }

// picture digests what the timeline does not cover.
func (w watched) picture() uint32 {
	const timeline = 24
	pixels := w.screen.RGBA()
	return crc32.ChecksumIEEE(pixels.Pix[:pixels.PixOffset(0, pixels.Rect.Dy()-timeline)])
}

func TestEveryPictureComesBackAcrossChangesOfScene(t *testing.T) {
	var complaints bytes.Buffer
	log.SetOutput(&complaints)
	defer log.SetOutput(os.Stderr)
	for name, e := range examples() {
		t.Run(name, func(t *testing.T) {
			c, setup, scene := e.start()
			c.Script, c.Record = c.Autopilot, filepath.Join(t.TempDir(), "run.hsr")
			w := watch(t, c, setup)
			pictures, changes := []uint32{0}, []int{}
			for last := scene(); w.Frames() < e.frames; last = scene() {
				w.tick()
				if pictures = append(pictures, w.picture()); scene() != last {
					changes = append(changes, w.Frames())
				}
			}
			require.NotEmpty(t, changes)
			t.Log(changes)

			// Hold the key, and drag the timeline to just after each change, so as to
			// rewind across it.
			w.Input().SetKey(input.KeyF4, true)
			w.tick()
			for _, change := range slices.Backward(changes) {
				place := float64(change+20) / float64(e.frames+1)
				w.Input().SetMousePos(geom.V(4+place*float64(c.Width-8), float64(c.Height-2)))
				w.tick()
				w.Input().SetMouseButton(input.MouseLeft, true)
				w.Input().SetMouseButton(input.MouseLeft, false)
				for range 40 {
					w.tick()
					require.Equal(t, pictures[w.Frames()], w.picture(), "frame %d", w.Frames())
				}
				require.Less(t, w.Frames(), change)
			}

			w.Input().SetKey(input.KeyF4, false)
			for range 200 {
				w.tick()
			}
			require.NoError(t, w.Close())
			again, setup, _ := e.start()
			replayed := gametest.Replay(t, again, setup, c.Record)
			assert.Equal(t, w.Frames(), replayed.Frames())
			assert.Equal(t, w.Picture(), replayed.Picture())
			assert.Empty(t, complaints.String())
		})
	}
}
