package hosts

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// ParseFlags adds the common flags to flag.CommandLine, with c's values as their
// defaults, and parses the command line into c and the game's own flags. It
// returns the other arguments, which may come before flags as well as after.
// In a browser the flags are the page's query, as in ?autopilot&seed=7.
//
// It exits after -help, -version or a bad flag. If the game has declared a flag
// with the name of a common one, the game's is used.
func ParseFlags(c *Config) (args []string) {
	f := declareFlags(flag.CommandLine, c)
	args, err := f.parse(commandLine(flag.CommandLine))
	if err != nil {
		exit(ExitUsage, err)
	}
	if f.version {
		fmt.Printf("%s: %s build\n", cmp.Or(c.Title, filepath.Base(os.Args[0])), variant.Name)
		os.Exit(0)
	}
	return args
}

type flags struct {
	set                *flag.FlagSet
	ours               map[string]bool
	config             *Config
	autopilot, version bool
}

func declareFlags(set *flag.FlagSet, c *Config) *flags {
	f := &flags{set: set, ours: map[string]bool{}, config: c}
	var common flag.FlagSet
	common.BoolVar(&c.Headless, "headless", c.Headless, "play with no window, on virtual time, as fast as possible")
	common.IntVar(&c.Frames, "frames", c.Frames, fmt.Sprintf("stop after `N` frames (headless without -replay: %d)", headless.DefaultFrames))
	common.Float64Var(&c.FPS, "fps", c.FPS, "aim for `N` frames a second; 0 follows the display")
	common.Func("seed", "seed the game with `N` (default: random in a window, fixed when headless)", func(text string) error {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return errors.New("want a whole number from 0 to 18446744073709551615")
		}
		c.Seed = &seed
		return nil
	})
	common.StringVar(&c.PNG, "png", c.PNG, "write the last frame to `FILE`")
	common.StringVar(&c.GIF, "gif", c.GIF, "write the run to `FILE` as an animation")
	common.StringVar(&c.WAV, "wav", c.WAV, "write the sound to `FILE` instead of playing it")
	common.StringVar(&c.Record, "record", c.Record, "record the run in `FILE`, for -replay")
	common.StringVar(&c.Replay, "replay", c.Replay, "play the recording in `FILE`, and fail if the game differs from it")
	common.StringVar(&c.Resume, "resume", c.Resume, "play the recording in `FILE` unseen at full speed, and then play on from there")
	common.IntVar(&c.Seek, "seek", c.Seek, "start a -replay, or take over from a -resume, at frame `N`")
	common.StringVar(&c.StoreDir, "store", c.StoreDir, "keep the game's saves in `DIR`")
	common.StringVar(&c.Trace, "trace", c.Trace, "write a Chrome trace to `FILE` (needs -tags hosanna_telemetry)")
	common.StringVar(&c.Report, "report", c.Report, "write a page on frame times to `FILE` (needs -tags hosanna_telemetry)")
	common.BoolVar(&c.Mute, "mute", c.Mute, "leave audio off")
	common.BoolVar(&c.Software, "software", c.Software, "draw on the CPU, for a machine with no GPU")
	common.BoolVar(&c.Fullscreen, "fullscreen", c.Fullscreen, "start full screen")
	common.Var(sizeFlag{&c.WindowSize}, "window-size", "open the window, or the virtual display, at `WIDTHxHEIGHT`")
	common.BoolVar(&c.PixelPerfect, "pixel-perfect", c.PixelPerfect, "scale the picture by whole numbers only")
	common.BoolVar(&f.version, "version", false, "name the build's variant and exit")
	if c.Autopilot != nil {
		common.BoolVar(&f.autopilot, "autopilot", false, "let the game play itself")
	}
	common.VisitAll(func(each *flag.Flag) {
		if set.Lookup(each.Name) == nil {
			set.Var(each.Value, each.Name, each.Usage)
			f.ours[each.Name] = true
		}
	})
	return f
}

func (f *flags) parse(line []string) (args []string, err error) {
	for len(line) > 0 || !f.set.Parsed() {
		if err := f.set.Parse(line); err != nil {
			return nil, err
		}
		rest := f.set.Args()
		if used := len(line) - len(rest); len(rest) == 0 || used > 0 && line[used-1] == "--" {
			args = append(args, rest...)
			break
		}
		args, line = append(args, rest[0]), rest[1:]
	}
	if f.autopilot {
		f.config.Script = f.config.Autopilot
	}
	return args, f.check()
}

// check refuses flags that would have no effect, and values that Run would.
// The size is left to Run, since a game may yet work it out from its arguments.
func (f *flags) check() error {
	c := *f.config
	c.Width, c.Height = 1, 1
	errs := []error{c.Validate()}
	f.set.Visit(func(given *flag.Flag) {
		var reason string
		switch name, value := given.Name, given.Value.String(); {
		case !f.ours[name]:
		case c.Replay != "" && (name == "seed" || name == "fps"):
			reason = "cannot be used with -replay: the recording has its own"
		case c.Resume != "" && (name == "seed" || name == "fps"):
			reason = "cannot be used with -resume: the recording has its own"
		case c.Headless && (name == "fullscreen" || name == "pixel-perfect") && value == "true":
			reason = "cannot be used with -headless: there is no window"
		case name == "frames" && c.Frames == 0 && c.Headless:
			reason = "is 0; a headless run needs 1 or more"
		case name != "seed" && value == "":
			reason = "is empty; it must name a file"
		case value == "-":
			reason = "is -; it must name a file, such as /dev/stdout"
		case strings.HasPrefix(value, "-") && f.set.Lookup(strings.TrimLeft(value, "-")) != nil:
			reason = "is followed by " + value + "; it must name a file"
		}
		if reason != "" {
			errs = append(errs, fmt.Errorf("hosts: -%s %s", given.Name, reason))
		}
	})
	return errors.Join(errs...)
}
