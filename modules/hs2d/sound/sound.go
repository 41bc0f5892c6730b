// Package sound loads WAV, FLAC, Ogg Vorbis, Opus and MP3 files from any [fs.FS], as
// stereo sounds for an [audio.Mixer], with any loop points that they contain. The format
// is detected from a file's contents, not its name. Every error is an [fs.PathError]
// that names the file and wraps the cause.
//
// [Load] decodes a whole file, into 384 kB for each second, and suits effects. [Stream]
// keeps only the file's bytes and decodes them on another goroutine during playback, and
// suits music. Both allocate, so call them when a scene enters.
package sound

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

// Limits, beside [asset.MaxFileSize]. Past them a file is refused before it is
// decoded.
const (
	// MaxLoad is the longest sound that Load accepts.
	MaxLoad = 5 * time.Minute
	// MinRate is the lowest sample rate of a file, in Hz.
	MinRate = 4000
	// MaxRate is the highest.
	MaxRate = 384_000
)

// Load decodes a whole file into memory.
func Load(fsys fs.FS, name string) (*audio.Sound, error) { return open(fsys, name, (*track).whole) }

// Stream returns a sound that is decoded while it plays. Its headers and first
// samples are checked now; damage further on is reported by [audio.Mixer.Err].
func Stream(fsys fs.FS, name string) (*audio.Sound, error) { return open(fsys, name, (*track).stream) }

func open(fsys fs.FS, name string, finish func(*track) (*audio.Sound, error)) (*audio.Sound, error) {
	data, err := asset.Bytes(fsys, name)
	if err != nil {
		return nil, err
	}
	t, err := parse(name, data)
	if err != nil {
		return nil, failure(name, err)
	}
	sound, err := finish(t)
	if err != nil {
		return nil, err
	}
	return t.withLoop(sound), nil
}

// withLoop gives a sound its file's loop points. Editors leave those behind when
// they cut a sound short, so an end past the sound's is that end, and points that
// still make no loop are ignored.
func (t *track) withLoop(sound *audio.Sound) *audio.Sound {
	at := func(frame int64) time.Duration {
		return min(time.Duration(float64(frame)*float64(time.Second)/float64(t.rate)), sound.Duration())
	}
	if looped, err := sound.With(audio.Settings{LoopStart: at(t.loop.start), LoopEnd: at(t.loop.end)}); err == nil {
		return looped
	}
	return sound
}

func failure(name string, err error) error {
	return &fs.PathError{Op: "sound: load", Path: name, Err: err}
}

// track is a file whose headers have been read.
type track struct {
	name         string
	rate         int
	speakers     speakers
	skip, frames int64 // at its own rate: what an encoder put before the sound, and the sound
	loop         loopPoints
	begin        func() (source, error)
	filter       *filter
}

// source returns some whole frames, valid until the next call, or an error.
type source func() ([]float32, error)

func parse(name string, data []byte) (t *track, err error) {
	defer contain(&err)
	if t, err = identify(data); err != nil {
		return nil, err
	}
	switch {
	case t.rate < MinRate || t.rate > MaxRate:
		return nil, fmt.Errorf("the sample rate is %d Hz; it must be from %d to %d", t.rate, MinRate, MaxRate)
	case t.frames < 1:
		return nil, errors.New("there is no sound in the file")
	}
	t.name, t.filter = name, newFilter(t.rate)
	return t, nil
}

// contain turns a decoder's panic over a damaged file into an error.
func contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the file is damaged: %v", cause)
	}
}

// length returns the number of frames at the mixer's rate.
func (t *track) length() int64 {
	return max((t.frames*audio.SampleRate+int64(t.rate/2))/int64(t.rate), 1)
}

func (t *track) whole() (*audio.Sound, error) {
	if seconds := float64(t.frames) / float64(t.rate); seconds > MaxLoad.Seconds() {
		return nil, failure(t.name, fmt.Errorf("the sound lasts %.0f s; Load takes at most %v, so use Stream", seconds, MaxLoad))
	}
	samples := make([]float32, 2*t.length())
	if _, err := t.newDecoder().Read(samples); err != nil {
		return nil, err
	}
	sound, err := audio.NewSound(samples, 2)
	if err != nil {
		return nil, failure(t.name, err)
	}
	return sound, nil
}

func (t *track) stream() (*audio.Sound, error) {
	if _, err := t.newDecoder().Read(make([]float32, 4096)); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return audio.NewStream(t.length(), func() (audio.Decoder, error) { return t.newDecoder(), nil })
}
