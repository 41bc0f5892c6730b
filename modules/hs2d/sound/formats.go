package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/hajimehoshi/go-mp3"
	"github.com/tphakala/go-wav"
	"github.com/tphakala/go-wav/pcm"

	"github.com/hosanna-go/hosanna/modules/hs2d/sound/internal/vorbis"
)

func identify(data []byte) (t *track, err error) {
	var format string
	data = skipID3(data)
	switch magic := string(data[:min(len(data), 4)]); {
	case magic == "RIFF" || magic == "RF64" || magic == "BW64":
		format = "WAV"
		t, err = parseWAV(data)
	case magic == "OggS":
		format = "Ogg"
		t, err = parseVorbis(data)
	case len(magic) == 4 && magic[0] == 0xff && magic[1]&0xe0 == 0xe0:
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
	if err != nil {
		return nil, err
	}
	return &track{
		rate: info.SampleRate, channels: info.Channels, frames: int64(len(stored) / info.BytesPerFrame()),
		begin: func() (source, error) {
			return pcmSource(bytes.NewReader(stored), info.BytesPerSample(), info.Format == wav.SampleFormatFloat), nil
		},
	}, nil
}

// pcmSource reads little-endian samples of the given size in bytes.
func pcmSource(r io.Reader, size int, float bool) source {
	samples := make([]float32, 4096)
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

func parseVorbis(data []byte) (*track, error) {
	s, err := vorbis.Parse(data)
	if err != nil {
		return nil, err
	}
	begin := func() (source, error) { return s.NewDecoder().Next, nil }
	return &track{rate: s.Rate, channels: s.Channels, skip: s.Skip, frames: s.Frames, begin: begin}, nil
}

func parseMP3(data []byte) (*track, error) {
	const mpeg25, mpeg1, layer3 = 0, 3, 1
	version := data[1] >> 3 & 3
	if data[1]>>1&3 != layer3 || version == mpeg25 {
		return nil, errors.New("only layer III at 16 to 48 kHz is supported")
	}
	data = trimTrailers(data)
	d, err := mp3.NewDecoder(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	// The decoder always gives 16-bit stereo.
	t := &track{rate: d.SampleRate(), channels: 2, frames: d.Length() / 4}
	t.begin = func() (source, error) {
		// Given a seeker, it would measure the whole file again.
		d, err := mp3.NewDecoder(struct{ io.Reader }{bytes.NewReader(data)})
		// A last frame that is cut short, as many are, is counted but not decoded.
		return pcmSource(io.MultiReader(d, bytes.NewReader(make([]byte, 4*1152))), 2, false), err
	}
	if delay, padding, ok := encoderGaps(data); ok {
		const decoderDelay = 529
		tagFrame := int64(576)
		if version == mpeg1 {
			tagFrame *= 2
		}
		t.skip = tagFrame + delay + decoderDelay
		t.frames -= t.skip + max(padding-decoderDelay, 0)
	}
	return t, nil
}

// encoderGaps returns the frames of silence that an encoder added at each end,
// if it began the file with a Xing or Info tag. They would be a gap in a loop.
func encoderGaps(data []byte) (delay, padding int64, ok bool) {
	for _, at := range []int{13, 21, 36} { // past the header and each size of side information
		const longestTag = 8 + 112 + 24
		if len(data) < at+longestTag || string(data[at:at+4]) != "Xing" && string(data[at:at+4]) != "Info" {
			continue
		}
		tag := data[at+8:]
		for field, size := range []int{4, 4, 100, 4} {
			if data[at+7]>>field&1 == 1 {
				tag = tag[size:]
			}
		}
		gaps := int64(binary.BigEndian.Uint32(tag[20:]))
		return gaps >> 12 & 0xfff, gaps & 0xfff, true
	}
	return 0, 0, false
}

// trimTrailers drops ID3v1 and APE tags from the end of an MP3 file, where the
// decoder could take their bytes for a frame.
func trimTrailers(data []byte) []byte {
	if at := len(data) - 128; at > 0 && string(data[at:at+3]) == "TAG" {
		data = data[:at]
	}
	if at := len(data) - 32; at > 0 && string(data[at:at+8]) == "APETAGEX" {
		size := int64(binary.LittleEndian.Uint32(data[at+12:])) + 32*int64(data[at+23]>>7) // and a header, if flagged
		data = data[:max(int64(len(data))-size, 0)]
	}
	return data
}
