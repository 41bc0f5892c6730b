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

// Setup makes a game. It is called once, on the goroutine of the frames.
type Setup = func(env *runtime.Env) (runtime.Controller, error)

// Script plays a game through ordinary input, which is recorded as a person's
// would be. It is called before every tick, with the number of frames so far;
// under a target below the display's rate, that number repeats.
type Script = func(frame int, in *input.Manager)

// DefaultSeed is the seed of a headless run that is given none.
const DefaultSeed = 1

// DefaultRewindMemory is the bytes that a dev build's snapshots may take, unless
// Config.RewindMemory says otherwise.
const DefaultRewindMemory = 256 << 20

// Config describes a game and one run of it. Only Width and Height are required.
type Config struct {
	// Title names the window, and the game in its recordings.
	Title string
	// Width and Height are the game's own pixels, whatever the window's size.
	Width, Height int

	// FPS is the first target. Zero follows the display.
	FPS float64
	// Seed is the game's Env.Seed. Nil means a random one in a window, and
	// DefaultSeed otherwise.
	Seed *uint64
	// Frames ends the run after that many accepted frames. Zero sets no limit,
	// except that headless.Run then stops at headless.DefaultFrames.
	Frames int
	// Mute leaves audio off: no device is opened, and Env.Audio is nil.
	Mute bool

	// StoreDir is the directory of the game's saves. Without it, a window keeps
	// them under the user's configuration directory, a browser in its local
	// storage, and a headless run in memory.
	StoreDir string
	// StoreName tells the game's saves from other games' there. The default is
	// Title, so fix it before the title changes.
	StoreName string
	// Store, unless StoreDir is set, holds the saves in place of any of those. A
	// test starts from a store.Memory, and looks into it afterwards.
	Store store.Store

	// Script, if not nil, plays the game, beside any person at the window.
	Script Script
	// Autopilot, if not nil, adds the flag -autopilot, which makes it the Script.
	Autopilot Script

	// Headless makes hosts.Run play with no window, on virtual time.
	Headless bool
	// Refresh is the rate of a headless run's virtual display. Zero means 60,
	// or FPS if that is higher.
	Refresh float64

	// Widen makes the view wider or taller than that, so that it fills a display of
	// any shape with no bars. Env.Screen then changes size between frames, and the
	// game gets an input.KindView event, which is recorded.
	Widen bool
	// NativeResolution draws with the display's own pixels, so that TrueType text,
	// rotation and detailed art are sharp. The game's units stay as they are.
	NativeResolution bool
	// WindowSize is the first size of a desktop's window, in device-independent
	// pixels, or of a headless run's virtual display. Zero suits the monitor, and
	// headless is the game's size.
	WindowSize image.Point
	// Place, unless it is empty, is the window's first position and size on the
	// desktop, as Session.Place gave them in an earlier run.
	Place image.Rectangle
	// PixelPerfect scales a window's picture by whole numbers only. Otherwise
	// it is as large as fits. Either way it keeps its shape, between black bars.
	PixelPerfect bool
	// Fullscreen starts a window full screen.
	Fullscreen bool
	// Software draws on the CPU and uploads one picture a frame to the window,
	// which is far quicker on a machine that has no GPU.
	Software bool

	// Replay is a recording to play in place of the clock and the input. Its
	// seed and targets replace Seed and FPS, and the run ends with it.
	Replay string
	// Resume is a recording to play unseen and unheard at full speed, whatever its
	// hashes, before the player or the Script takes over. Its frames count as the
	// run's own, and its seed and targets replace Seed and FPS.
	Resume string
	// Seek is the frame at which a Replay starts to be seen, or at which a Resume
	// hands over. Zero is the start of the one and the end of the other.
	Seek int

	// RewindMemory is the bytes that the snapshots behind a dev window's rewind key
	// and timeline may take. Zero means DefaultRewindMemory, and less switches both off.
	RewindMemory int
	// RewindWithGoroutines lets a dev window take snapshots while goroutines of the
	// game's own run. They must leave its state alone, or use it only under a mutex
	// that is a field of the struct that leads to it.
	RewindWithGoroutines bool
	// DevDir is where a dev build keeps its run for the next build to resume. Under
	// mage dev, hosts.Run sets it.
	DevDir string

	// Inputs are files that the program reads, which no file to write may be.
	Inputs []string

	// Files to write. Each is checked before the game starts. An old file stays
	// whole until the new one is complete or, for Record, has begun.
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
