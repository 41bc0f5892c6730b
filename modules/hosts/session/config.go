package session

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Setup creates a game. A host calls it once, on the goroutine that runs the frames.
type Setup = func(env *runtime.Env) (runtime.Controller, error)

// Script plays a game by feeding it input, which is recorded as a person's would be.
// It is called before every tick, with the number of frames so far. That number
// repeats when the target FPS is below the display's rate, since some ticks then run
// no frame.
type Script = func(frame int, in *input.Manager)

// DefaultSeed is the seed of a headless run whose Config has none.
const DefaultSeed = 1

// Config describes a game and one run of it. Only Width and Height are required.
type Config struct {
	// Title is the window's title, and the game's name in its recordings.
	Title string
	// Width and Height are the size of the game's screen in its own pixels. The host
	// scales that to fit the window.
	Width, Height int

	// FPS is the target frame rate at the start. Zero follows the display.
	FPS float64
	// Seed is the game's Env.Seed. Nil means a random one in a window, and
	// DefaultSeed otherwise.
	Seed *uint64
	// Frames ends the run after that many frames. Zero sets no limit, except that
	// headless.Run then stops at headless.DefaultFrames.
	Frames int
	// Mute leaves audio off: no device is opened, and Env.Audio is nil.
	Mute bool

	// StoreDir is the directory of the game's saves. Without it, a window keeps
	// them under the user's configuration directory, a browser in its local
	// storage, and a headless run in memory.
	StoreDir string
	// StoreName identifies the game's saves in the configuration directory or in local
	// storage. The default is Title, so set it before you ship if the title may
	// change.
	StoreName string
	// Store, if not nil, holds the saves instead, unless StoreDir is set. A test can
	// pass a store.Memory and inspect it afterwards.
	Store store.Store

	// Script, if not nil, plays the game. The real input devices still work.
	Script Script
	// Autopilot, if not nil, adds the flag -autopilot, which makes it the Script.
	Autopilot Script

	// Headless makes hosts.Run play with no window, on virtual time.
	Headless bool
	// Refresh is the refresh rate of a headless run's virtual display, in hertz. Zero
	// means 60, or FPS if that is higher.
	Refresh float64

	// Widen makes the game's screen wider than Width or taller than Height, so that it
	// fills a display of any shape with no bars. Env.Screen can then change size
	// between frames, and the game gets an input.KindView event, which is recorded.
	Widen bool
	// NativeResolution draws at the display's resolution, so that TrueType text,
	// rotation and detailed art are sharp. The game's coordinates do not change.
	NativeResolution bool
	// WindowSize is the initial size of a desktop window, in device-independent
	// pixels, or the size of a headless run's virtual display. Zero means the largest
	// whole multiple of the game's size that fits the monitor, or the game's size when
	// headless.
	WindowSize image.Point
	// Place, unless it is empty, is the window's initial position and size on the
	// desktop, such as [Session.Place] returned in an earlier run.
	Place image.Rectangle
	// PixelPerfect scales a window's picture by whole numbers only. Otherwise
	// it is as large as fits. Either way it keeps its shape, between black bars.
	PixelPerfect bool
	// Fullscreen starts a window full screen.
	Fullscreen bool
	// Software draws on the CPU and uploads one picture a frame to the window,
	// which is far quicker on a machine that has no GPU.
	Software bool

	// Replay names a recording to play in place of the clock and the input. The
	// recorded seed and frame rate replace Seed and FPS, and the run ends when the
	// recording does.
	Replay string
	// Resume names a recording to fast-forward through, with no picture or sound,
	// before the player or the Script takes over. Its state hashes are not checked.
	// Its frames count towards Frames, and its seed and frame rate replace Seed and
	// FPS.
	Resume string
	// Seek is the frame from which a Replay is shown, or at which the player takes
	// over from a Resume. Zero means the start of a Replay, and the end of a Resume.
	Seek int

	// RewindMemory limits the memory, in bytes, that a dev build's window uses for the
	// snapshots that rewinding needs. Zero means 256 MiB. A negative value turns
	// rewinding and the timeline off.
	RewindMemory int
	// RewindWithGoroutines lets a dev build take snapshots while goroutines that the
	// game has started are running. They must leave the game's state alone, or use it
	// only under a mutex that is a field of the struct that leads to that state.
	RewindWithGoroutines bool
	// DevDir is the directory in which a dev build leaves its run for the next build
	// to resume. Leave it empty: hosts.Run sets it under mage dev.
	DevDir string

	// Inputs names files that the program reads. The run refuses to write any of its
	// outputs over one of them.
	Inputs []string

	// These name the files to write, and may be empty. Each is checked before the game
	// starts. An existing file is replaced only when the new one is complete or, for
	// Record, when recording has begun.
	Record string // a recording, for Replay
	PNG    string // the last frame
	GIF    string // the whole run, at up to 33 pictures a second
	WAV    string // the mix, which then goes to no device
	Trace  string // Chrome trace JSON; needs the hosanna_telemetry tag
	Report string // a page of HTML on frame times; needs the same tag
}

// Validate returns an error that names every field that cannot be used.
func (c *Config) Validate() error {
	var errs refusals
	refuse := errs.addIf
	refuse(gfx.CheckSize(c.Width, c.Height) != nil, "Width and Height are %d and %d; each must be from 1 to %d", c.Width, c.Height, gfx.MaxSize)
	refuse(c.WindowSize != image.Point{} && gfx.CheckSize(c.WindowSize.X, c.WindowSize.Y) != nil,
		"WindowSize (-window-size) is %d×%d; each side must be from 1 to %d", c.WindowSize.X, c.WindowSize.Y, gfx.MaxSize)
	refuse(c.Frames < 0, "Frames (-frames) is %d; it must be 0 or more", c.Frames)
	refuse(c.Mute && c.WAV != "", "WAV (-wav) has nothing to capture under Mute (-mute)")
	refuse(c.Replay != "" && c.Script != nil, "a Script (-autopilot) cannot play during Replay (-replay), which has its own input")
	refuse(c.Replay != "" && c.Resume != "", "Replay (-replay) and Resume (-resume) are both set; a run can play one recording")
	refuse(c.Seek < 0, "Seek (-seek) is %d; it must be 0 or more", c.Seek)
	refuse(c.Seek > 0 && c.Replay == "" && c.Resume == "", "Seek (-seek) needs a recording: Replay (-replay) or Resume (-resume)")
	refuse(c.Frames > 0 && c.Seek > c.Frames, "Seek (-seek) is %d, past Frames (-frames), which is %d and counts from the start", c.Seek, c.Frames)
	const needsTag = "%s needs telemetry, which this %s build lacks; build with -tags hosanna_telemetry"
	refuse(c.Trace != "" && !variant.Telemetry, needsTag, "Trace (-trace)", variant.Name)
	refuse(c.Report != "" && !variant.Telemetry, needsTag, "Report (-report)", variant.Name)
	const badRate = "%s is %v; it must be from 0.001 to 1000000, or 0"
	refuse(new(loop.Pacer).SetRate(c.FPS) != nil, badRate, "FPS (-fps)", c.FPS)
	refuse(new(loop.Pacer).SetRate(c.Refresh) != nil, badRate, "Refresh", c.Refresh)
	return errors.Join(errs...)
}

type refusals []error

//go:noinline
func (r *refusals) addIf(wrong bool, format string, args ...any) {
	if wrong {
		*r = append(*r, fmt.Errorf("hosts: "+format, args...))
	}
}

// store returns where the run keeps its saves, or nil for memory.
func (c *Config) store(virtual bool) store.Store {
	if c.Store != nil || virtual {
		return c.Store
	}
	return store.User(cmp.Or(c.StoreName, c.Title))
}
