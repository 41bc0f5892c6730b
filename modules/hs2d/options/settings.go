package options

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hosanna-go/hosanna/modules/runtime"
)

// StoreName is the name in Env.Store under which the options are saved, as lines of
// text. The controls are saved apart, by Env.SaveBindings.
const StoreName = "options"

const (
	unchosen = -1
	maxRate  = 1000
)

// settings are the scene's own values. A snapshot brings them back, and apply then
// makes the mixer, the window and the bindings follow.
type settings struct {
	volumes         []float64 // the master's and then each bus's, as the sliders show them
	fullscreen      bool
	choseFullscreen bool
	rate            int
	language        string // as the player chose it, or empty
	bindings        string // as text, while the scene is open
	others          string // lines that mean nothing to this Config, which are kept
	unreadable      bool   // and so not to be written over
}

func defaults(env *runtime.Env, buses int) settings {
	return settings{volumes: slices.Repeat([]float64{1}, 1+buses), fullscreen: env.Window.Fullscreen(), rate: unchosen}
}

func (s *Scene) apply() {
	want, have, env := &s.settings, &s.outside.applied, s.env
	for i, volume := range want.volumes {
		if volume == have.volumes[i] {
			continue
		}
		// Squared, equal steps of a slider sound about equal. It is in range.
		if have.volumes[i] = volume; i == 0 {
			_ = env.Audio.SetMasterVolume(volume * volume)
		} else {
			_ = env.Audio.SetBusVolume(s.config.Buses[i-1], volume*volume)
		}
	}
	if want.fullscreen != have.fullscreen {
		env.Window.SetFullscreen(want.fullscreen)
	}
	want.fullscreen, have.fullscreen = env.Window.Fullscreen(), env.Window.Fullscreen() // which a key may have changed
	if want.bindings != have.bindings && want.bindings != "" {
		_ = env.Bindings.UnmarshalText([]byte(want.bindings)) // they wrote it themselves
		have.bindings = want.bindings
	}
}

func (s *Scene) volumeName(i int) string {
	if i == 0 {
		return "volume"
	}
	return "volume " + strconv.Quote(string(s.config.Buses[i-1]))
}

func (s *Scene) load() (err error) {
	text, err := s.env.Store.Load(StoreName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		s.settings.unreadable = true
		return fmt.Errorf("options: %w", err)
	}
	for i, line := range strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n") {
		if problem := s.read(strings.TrimSpace(line)); problem != "" {
			err = errors.Join(err, fmt.Errorf("options: line %d of the saved options is %.60q; it must give %s", i+1, line, problem))
		}
	}
	return err
}

// read takes one line, or says what its value should be.
func (s *Scene) read(line string) (wanted string) {
	set, at := &s.settings, strings.LastIndex(line, "=")
	name, value := strings.TrimSpace(line[:max(at, 0)]), strings.TrimSpace(line[at+1:])
	number, err := strconv.Atoi(value)
	for i := range set.volumes {
		if name == s.volumeName(i) {
			if err != nil || number < 0 || number > 100 {
				return "a whole number from 0 to 100"
			}
			set.volumes[i] = float64(number) / 100
			return ""
		}
	}
	switch {
	case name == "fullscreen" && value != "on" && value != "off":
		return "on or off"
	case name == "fullscreen":
		set.fullscreen, set.choseFullscreen = value == "on", true
	case name == "fps" && len(s.config.Rates) > 0:
		if err != nil || !slices.Contains(s.config.Rates, number) {
			return fmt.Sprint("one of ", s.config.Rates)
		}
		set.rate = number
	case name == "language" && s.config.Words != nil:
		languages := s.config.Words.Languages()
		if !slices.Contains(languages, value) {
			return fmt.Sprint("one of ", languages)
		}
		set.language, s.config.Words.Current = value, slices.Index(languages, value)
	case line != "" && name == "":
		return "a name, an equals sign and a value"
	case line != "":
		set.others += line + "\n"
	}
	return ""
}

func (s *Scene) save() {
	set := &s.settings
	if !s.unsaved {
		return
	}
	var text []byte
	for i, volume := range set.volumes {
		text = fmt.Appendf(text, "%s = %d\n", s.volumeName(i), int(math.Round(100*volume)))
	}
	if set.choseFullscreen && set.fullscreen {
		text = append(text, "fullscreen = on\n"...)
	} else if set.choseFullscreen {
		text = append(text, "fullscreen = off\n"...)
	}
	if set.rate != unchosen {
		text = fmt.Appendf(text, "fps = %d\n", set.rate)
	}
	if set.language != "" {
		text = fmt.Appendf(text, "language = %s\n", set.language)
	}
	s.unsaved, s.failed = false, set.unreadable || s.env.Store.Save(StoreName, append(text, set.others...)) != nil
}
