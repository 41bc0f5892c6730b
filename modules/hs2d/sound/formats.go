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

func identify(data []byte) (t *track, err error) {
	var format string
	data = skipID3(data)
	switch magic := string(data[:min(len(data), 4)]); {
	case magic == "":
		return nil, errors.New("the file is empty")
	case magic == "RIFF" || magic == "RF64" || magic == "BW64":
		format = "WAV"
		t, err = parseWAV(data)
	case magic == "OggS":
		format = "Ogg"
		t, err = parseVorbis(data)
	case isMP3(data):
		format = "MP3"
		t, err = parseMP3(data)
	default:
		return nil, errors.New("the format is unknown; WAV, Ogg Vorbis and MP3 are known")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", format, err)
	}
	return t, nil
}

// skipID3 returns what follows any ID3v2 tags and padding at the start of a file.
func skipID3(data []byte) []byte {
	const header, hasFooter = 10, 0x10
	for len(data) >= header && string(data[:3]) == "ID3" {
		size := 0
		for _, b := range data[6:header] {
			size = size<<7 | int(b&0x7f)
		}
		if data[5]&hasFooter != 0 {
			size += header
		}
		data = data[min(header+size, len(data)):]
	}
	return bytes.TrimLeft(data, "\x00")
}

func parseWAV(data []byte) (*track, error) {
	stored, info, err := pcm.DecodeInterleavedBytes(data)
	if errors.Is(err, wav.ErrUnsupported) {
		return nil, fmt.Errorf("the samples must be PCM, float, A-law or µ-law: %w", err)
	} else if err != nil {
		return nil, err
	}
	// A size of 0 means "unknown" only in a file whose own size was never filled in.
	if finished := int64(binary.LittleEndian.Uint32(data[4:]))+8 == int64(len(data)); finished &&
		bytes.HasSuffix(data[:max(len(data)-len(stored), 0)], []byte("data\x00\x00\x00\x00")) {
		stored = nil
	}
	speakers, err := layout(wavLayouts, info.Channels)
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
