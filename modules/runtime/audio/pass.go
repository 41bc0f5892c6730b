package audio

import (
	"errors"
	"fmt"
	"io"
)

// pass is one reading of a part of a stream.
type pass struct {
	decoder      Decoder
	at, from, to int64 // in samples
	chunk        [chunkSamples]float32
	over         bool
}

// openPass prepares to read a stream from a frame on, up to its end or its loop's.
func openPass(sound *Sound, from int64, loop bool) (*pass, error) {
	decoder, err := sound.open()
	if err != nil {
		return nil, err
	}
	p := &pass{decoder: decoder, from: 2 * from, to: endless}
	if loop && sound.loopEnd < sound.frames {
		p.to = 2 * sound.loopEnd
	}
	return p, nil
}

// read decodes a chunk, and returns what of it is in the pass's part.
func (p *pass) read() ([]float32, error) {
	n, err := p.decoder.Read(p.chunk[:])
	if n < 0 || n > len(p.chunk) || n%2 != 0 || n == 0 && err == nil {
		return nil, fmt.Errorf("the decoder gave %d samples; it must give an even number from 2 to %d", n, len(p.chunk))
	}
	if i := firstWild(p.chunk[:n]); i >= 0 {
		return nil, fmt.Errorf("a sample is %v; it must be from -%d to %[2]d", p.chunk[i], maxSample)
	}
	within := func(sample int64) int64 { return min(max(sample-p.at, 0), int64(n)) }
	samples := p.chunk[within(p.from):within(p.to)]
	p.at += int64(n)
	if p.over = err != nil || p.at >= p.to; errors.Is(err, io.EOF) {
		err = nil
	}
	return samples, err
}

// approach decodes up to the given number of chunks that lie wholly before the
// pass's part.
func (p *pass) approach(chunks int64) (err error) {
	for ; chunks > 0 && err == nil && !p.over && p.at+chunkSamples <= p.from; chunks-- {
		_, err = p.read()
	}
	return err
}

// close accepts a nil pass.
func (p *pass) close() error {
	if p == nil {
		return nil
	}
	return p.decoder.Close()
}
