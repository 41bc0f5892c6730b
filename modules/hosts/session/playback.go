package session

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

const (
	replayField = "Replay (-replay)"
	resumeField = "Resume (-resume)"
)

// longestWait bounds what a stall counts for in a window's replay, whether it
// is in the recording or in the window.
const longestWait = 250 * time.Millisecond

// playback is a recording that is being replayed or resumed, read one tick ahead.
type playback struct {
	file   *os.File
	reader *replay.Reader
	next   replay.Tick
	ended  bool // there is no next tick
}

func openPlayback(c *Config) (*playback, error) {
	field, name := replayField, c.Replay
	if c.Resume != "" {
		field, name = resumeField, c.Resume
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fieldError(field, err)
	}
	p := &playback{file: file}
	if err := p.readHeader(c); err != nil {
		return nil, errors.Join(p.wrap(err), file.Close())
	}
	return p, nil
}

// readHeader also reads the first tick, and gives c the recording's seed and target.
func (p *playback) readHeader(c *Config) (err error) {
	if p.reader, err = replay.NewReader(p.file); err != nil {
		return err
	}
	h := p.reader.Header()
	edited := variant.Dev && c.DevDir != "" // and so perhaps in its title or size
	if !edited && (h.Game != c.Title || h.Width != c.Width || h.Height != c.Height) {
		return fmt.Errorf("it is a recording of %q at %d×%d, and this is %q at %d×%d", h.Game, h.Width, h.Height, c.Title, c.Width, c.Height)
	}
	c.Seed, c.FPS = &h.Seed, h.TargetFPS
	if err = p.reader.Next(&p.next); errors.Is(err, io.EOF) {
		return errors.New("it ends before its first frame")
	}
	return err
}

func (p *playback) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("hosts: replaying %s: %w", p.file.Name(), err)
}

// advance reads the next tick, after the given number of frames.
func (p *playback) advance(frames int) error {
	err := p.reader.Next(&p.next)
	if p.ended = err != nil; !errors.Is(err, io.EOF) {
		return p.wrap(err)
	}
	if !p.reader.Complete() {
		log.Printf("hosts: %s was cut short; it has been replayed as far as it goes, %d frames", p.file.Name(), frames)
	}
	return nil
}

// pace is real time that no replayed tick has used yet.
type pace time.Duration

func (p *pace) add(delta time.Duration) { *p += pace(min(delta, longestWait)) }

// due reports whether real time is nearer to the next tick, which lasts delta,
// than to the last, and if so uses that tick's time.
func (p *pace) due(delta time.Duration) bool {
	wait := pace(min(delta, longestWait))
	if *p < wait/2 {
		return false
	}
	*p -= wait
	return true
}
