package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/tphakala/go-wav"
	"github.com/tphakala/go-wav/pcm"
)

// wavChunks are the chunks that go-wav, which reads neither ADPCM nor loop points,
// does not give out.
type wavChunks struct{ format, fact, data, sampler []byte }

func findChunks(file []byte) (c wavChunks) {
	for rest := file[min(len(file), 12):]; len(rest) >= 8; {
		size := min(int64(binary.LittleEndian.Uint32(rest[4:])), int64(len(rest)-8))
		switch body := rest[8:][:size]; string(rest[:4]) {
		case "fmt ":
			c.format = body
		case "fact":
			c.fact = body
		case "data":
			c.data = body
		case "smpl":
			c.sampler = body
		}
		rest = rest[min(8+size+size%2, int64(len(rest))):]
	}
	return c
}

// tag returns the code of the samples' format, or 0.
func (c wavChunks) tag() uint16 {
	const extensible = 0xfffe
	if len(c.format) < 16 {
		return 0
	}
	if tag := binary.LittleEndian.Uint16(c.format); tag != extensible || len(c.format) < 26 {
		return tag
	}
	return binary.LittleEndian.Uint16(c.format[24:])
}

// loop returns the first loop of the sampler chunk, which states its last frame.
func (c wavChunks) loop() loopPoints {
	le := binary.LittleEndian
	if len(c.sampler) < 52 || le.Uint32(c.sampler[28:]) == 0 || le.Uint32(c.sampler[48:]) == 0 {
		return loopPoints{}
	}
	return loopPoints{int64(le.Uint32(c.sampler[44:])), int64(le.Uint32(c.sampler[48:])) + 1}
}

func parseWAV(data []byte) (t *track, err error) {
	chunks := findChunks(data)
	if tag := chunks.tag(); tag == microsoftADPCM || tag == imaADPCM {
		t, err = parseADPCM(tag, chunks)
	} else {
		t, err = parsePCM(data)
	}
	if err == nil {
		t.loop = chunks.loop()
	}
	return t, err
}

func parsePCM(data []byte) (*track, error) {
	stored, info, err := pcm.DecodeInterleavedBytes(data)
	if errors.Is(err, wav.ErrUnsupported) {
		return nil, fmt.Errorf("the samples must be PCM, float, A-law, µ-law, or IMA or Microsoft ADPCM: %w", err)
	} else if err != nil {
		return nil, err
	}
	// A size of 0 means "unknown" only in a file whose own size was never filled in.
	if finished := int64(binary.LittleEndian.Uint32(data[4:]))+8 == int64(len(data)); finished &&
		bytes.HasSuffix(data[:max(len(data)-len(stored), 0)], []byte("data\x00\x00\x00\x00")) {
		stored = nil
	}
	speakers, err := maskedLayout(info.ChannelMask, info.Channels)
	if err != nil {
		return nil, err
	}
	return &track{
		rate: info.SampleRate, speakers: speakers, frames: int64(len(stored) / info.BytesPerFrame()),
		begin: func() (source, error) {
			return pcmSource(bytes.NewReader(stored), info.BytesPerSample(), info.Format == wav.SampleFormatFloat), nil
		},
	}, nil
}

// pcmSource reads little-endian samples of the given size in bytes.
func pcmSource(r io.Reader, size int, float bool) source {
	samples := make([]float32, 4*840) // whole frames of any number of channels up to 8
	raw := make([]byte, size*len(samples))
	return func() ([]float32, error) {
		n, err := io.ReadFull(r, raw)
		if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, err
		}
		for i := range n / size {
			switch b := raw[i*size:][:size]; {
			case float && size == 8:
				samples[i] = float32(math.Float64frombits(binary.LittleEndian.Uint64(b)))
			case float:
				samples[i] = math.Float32frombits(binary.LittleEndian.Uint32(b))
			case size == 1:
				samples[i] = float32(int(b[0])-128) / 128
			default:
				var top uint32
				for _, part := range b {
					top = top>>8 | uint32(part)<<24
				}
				samples[i] = float32(int32(top)) / (1 << 31)
			}
		}
		return samples[:n/size], nil
	}
}
