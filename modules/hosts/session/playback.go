package session

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

const replayField = "Replay (-replay)"

// longestWait bounds what a stall counts for in a window's replay, whether it
// is in the recording or in the window.
const longestWait = 250 * time.Millisecond

// playback is a recording that is being replayed, read one tick ahead.
type playback struct {
	file   *os.File
	reader *replay.Reader
	next   replay.Tick
	owed   time.Duration // real time that no tick has used yet
}

func openPlayback(c *Config) (*playback, error) {
	file, err := os.Open(c.Replay)
	if err != nil {
		return nil, fieldError(replayField, err)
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
	if h.Game != c.Title || h.Width != c.Width || h.Height != c.Height {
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

// advance reads the next tick, and reports false if there is none.
func (p *playback) advance(frames int) (more bool, err error) {
	err = p.reader.Next(&p.next)
	if !errors.Is(err, io.EOF) {
		return err == nil, p.wrap(err)
	}
	if !p.reader.Complete() {
		log.Printf("hosts: %s was cut short; it has been replayed as far as it goes, %d frames", p.file.Name(), frames)
	}
	return false, nil
}

// due reports whether real time is nearer to the next tick than to the last,
// and if so uses that tick's time.
func (p *playback) due() bool {
	wait := min(p.next.Delta, longestWait)
	if p.owed < wait/2 {
		return false
	}
	p.owed -= wait
	return true
}
