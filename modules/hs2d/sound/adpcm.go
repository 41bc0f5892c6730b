package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// The format tags of ADPCM in a WAV file.
const microsoftADPCM, imaADPCM = 0x02, 0x11

// adpcm is the layout of a file's blocks. Each begins with a header for every
// channel, which holds some whole frames, and goes on with four bits to a sample.
type adpcm struct {
	channels, blockSize      int
	headerSize, headerFrames int
	group                    int // the bytes in which every channel has its turn
	decode                   func(block []byte, channel int, out []float32)
	predictors               [][2]int
}

func parseADPCM(tag uint16, chunks wavChunks) (*track, error) {
	le, format := binary.LittleEndian, chunks.format
	a := &adpcm{channels: int(le.Uint16(format[2:])), blockSize: int(le.Uint16(format[12:]))}
	speakers, err := layout(wavLayouts, a.channels)
	if err != nil {
		return nil, err
	}
	if tag == imaADPCM {
		a.headerSize, a.headerFrames, a.group, a.decode = 4*a.channels, 1, 4*a.channels, a.decodeIMA
	} else {
		a.headerSize, a.headerFrames, a.group, a.decode = 7*a.channels, 2, 1, a.decodeMicrosoft
		a.predictors = [][2]int{{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}
		for at := 22 + 4*len(a.predictors); le.Uint16(format) == tag && at+4 <= len(format); at += 4 { // the file's own
			a.predictors = append(a.predictors, [2]int{signed16(format[at:]), signed16(format[at+2:])})
		}
	}
	if depth := le.Uint16(format[14:]); depth != 4 {
		return nil, fmt.Errorf("the ADPCM samples have %d bits; they must have 4", depth)
	}
	if a.blockSize < a.headerSize {
		return nil, errors.New("the ADPCM blocks are smaller than their headers")
	}
	data := chunks.data
	frames := int64(len(data)/a.blockSize)*int64(a.frames(a.blockSize)) + int64(a.frames(len(data)%a.blockSize))
	// The stated length leaves out what pads the last block. Some encoders state nonsense.
	if len(chunks.fact) >= 4 {
		if stated := int64(le.Uint32(chunks.fact)); stated > max(frames-int64(a.frames(a.blockSize)), 0) {
			frames = min(frames, stated)
		}
	}
	return &track{
		rate: int(le.Uint32(format[4:])), speakers: speakers, frames: frames,
		begin: func() (source, error) { return a.source(data), nil },
	}, nil
}

// frames returns how many a block of the given size holds.
func (a *adpcm) frames(size int) int {
	if size < a.headerSize {
		return 0
	}
	return a.headerFrames + (size-a.headerSize)/a.group*a.group*2/a.channels
}

func (a *adpcm) source(data []byte) source {
	samples := make([]float32, a.channels*a.frames(a.blockSize))
	return func() ([]float32, error) {
		block := data[:min(len(data), a.blockSize)]
		out := samples[:a.channels*a.frames(len(block))]
		if data = data[len(block):]; len(out) == 0 {
			return nil, io.EOF
		}
		for channel := range a.channels {
			a.decode(block, channel, out)
		}
		return out, nil
	}
}

// imaSteps are the step sizes of the IMA's recommended practice.
var imaSteps = [...]int16{
	7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
	130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060,
	1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484,
	7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
}

func (a *adpcm) decodeIMA(block []byte, channel int, out []float32) {
	sample, index := signed16(block[4*channel:]), int(block[4*channel+2])
	out[channel] = float32(sample) / 32768
	for i := range len(out)/a.channels - 1 {
		code := int(block[(1+i/8)*a.group+4*channel+i%8/2] >> (i % 2 * 4) & 15)
		index = min(max(index, 0), len(imaSteps)-1)
		step := int(imaSteps[index])
		change := step/8 + step/4*(code&1) + step/2*(code>>1&1) + step*(code>>2&1)
		if code >= 8 {
			change = -change
		}
		sample, index = within16(sample+change), index+[8]int{-1, -1, -1, -1, 2, 4, 6, 8}[code%8]
		out[(i+1)*a.channels+channel] = float32(sample) / 32768
	}
}

// microsoftGrowth is how each size of code scales the step, in 256ths.
var microsoftGrowth = [...]int{230, 230, 230, 230, 307, 409, 512, 614, 768}

func (a *adpcm) decodeMicrosoft(block []byte, channel int, out []float32) {
	field := func(n int) int { return signed16(block[a.channels*(1+2*n)+2*channel:]) }
	weights, step, last, before := a.predictors[block[channel]], field(0), field(1), field(2)
	out[channel], out[a.channels+channel] = float32(before)/32768, float32(last)/32768
	for i := channel; 2*a.channels+i < len(out); i += a.channels {
		code := int(int8(block[a.headerSize+i/2]<<(i%2*4)) >> 4)
		last, before = within16((last*weights[0]+before*weights[1])>>8+code*step), last
		step = min(max(step*microsoftGrowth[max(code, -code)]>>8, 16), 1<<20)
		out[2*a.channels+i] = float32(last) / 32768
	}
}

func signed16(b []byte) int { return int(int16(binary.LittleEndian.Uint16(b))) }

func within16(sample int) int { return min(max(sample, math.MinInt16), math.MaxInt16) }
