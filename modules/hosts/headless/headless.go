// Package headless plays a game with no window and no audio device, on virtual
// time and as fast as it can. It draws with gfx/raster, so the same Config
// gives the same pixels on every run and platform, Node included.
//
// A tick costs what the game does, and allocates nothing.
package headless

import (
	"cmp"
	"context"
	"errors"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// DefaultFrames is the number of frames after which [Run] stops if the Config sets
// neither Frames nor Replay, since nobody is there to close a window. With Resume,
// they are counted from where the recording hands over.
const DefaultFrames = 600

const defaultRefresh = 60

// Run plays a game until it quits, reaches c.Frames or the end of its replay,
// or ctx ends. It returns the game's error, or the context's cause.
func Run(ctx context.Context, c session.Config, setup session.Setup) (err error) {
	h, err := New(c, setup)
	if err != nil {
		return err
	}
	defer func() { err = h.Close() }()
	unbounded, first := c.Frames == 0 && c.Replay == "", h.Frames()
	for !h.Done() {
		if unbounded && h.Frames() == first+DefaultFrames {
			log.Printf("hosts: the headless run stopped after %d frames; -frames sets another length", DefaultFrames)
			break
		}
		if ctx.Err() != nil {
			h.Stop(context.Cause(ctx))
		}
		h.Step()
	}
	return nil
}

// Host is a headless game that you advance yourself, either a frame at a time with
// Step or by any delta with Tick. Picture returns the last frame. Close it when done.
type Host struct {
	*session.Session
	screen  screen
	refresh time.Duration
}

// New starts a game. It runs no frames, apart from those that c.Resume and c.Seek
// fast-forward through.
func New(c session.Config, setup session.Setup) (*Host, error) {
	rate := cmp.Or(c.Refresh, max(c.FPS, defaultRefresh))
	if c.Refresh == 0 {
		c.FPS = cmp.Or(c.FPS, defaultRefresh)
	}
	s, err := session.Open(c)
	if err != nil {
		return nil, err
	}
	h := &Host{Session: s, refresh: time.Duration(float64(time.Second) / rate)}
	if h.screen.Screen, err = raster.New(c.Width, c.Height); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	h.screen.Defer(0)
	// The runtime takes a display to be at 60 Hz unless its smoother measures it.
	platform := session.Platform{Screen: &h.screen, Picture: h.screen.RGBA, Virtual: true, Smooth: rate != defaultRefresh}
	if err := s.Start(platform, setup); err != nil {
		return nil, err
	}
	return h, nil
}

// Step advances virtual time until the game has run one frame. It reports false if the
// run ends first.
func (h *Host) Step() bool {
	before := h.Frames()
	for !h.Done() && h.Frames() == before {
		h.Tick(h.refresh)
	}
	return h.Frames() > before
}

// SetDrawing turns drawing on the screen off, which speeds up long runs, or on again.
// The game's Render is still called, and offscreen surfaces are still drawn.
func (h *Host) SetDrawing(on bool) { h.screen.off = !on }

// screen is a raster screen that can be switched off.
type screen struct {
	*raster.Screen
	off bool
}

// Drawing lets what is costly to prepare, such as a light map, be left out.
func (s *screen) Drawing() bool { return !s.off }

func (s *screen) Clear(c gfx.Color) {
	if !s.off {
		s.Screen.Clear(c)
	}
}

func (s *screen) Draw(img gfx.Image, q gfx.Quad) {
	if !s.off {
		s.Screen.Draw(img, q)
	}
}

func (s *screen) DrawBatch(img gfx.Image, quads []gfx.Quad) {
	if !s.off {
		s.Screen.DrawBatch(img, quads)
	}
}

func (s *screen) Process(p gfx.Pass) bool { return !s.off && s.Screen.Process(p) }
