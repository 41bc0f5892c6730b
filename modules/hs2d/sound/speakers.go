package sound

import (
	"fmt"
	"math"
)

// speakers has a letter for each channel of a file: M for mono, L and R for
// the front, C for a centre, l and r for the sides and back, and - for the
// subwoofer.
type speakers string

// The usual layouts, by the number of channels.
var (
	wavLayouts    = []speakers{"M", "LR", "LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"}
	vorbisLayouts = []speakers{"M", "LR", "LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-"}
)

func layout(layouts []speakers, channels int) (speakers, error) {
	if channels < 1 || channels > len(layouts) {
		return "", fmt.Errorf("there are %d channels; there must be from 1 to %d", channels, len(layouts))
	}
	return layouts[channels-1], nil
}

// maskSpeakers has the letter for each bit of a channel mask, from the lowest.
const maskSpeakers = "LRC-lrLRClrClCrlCr"

// maskedLayout reads the channel mask of a WAV or FLAC file. One channel is mono
// wherever it is put, and a mask that does not place every channel counts as none.
func maskedLayout(mask uint32, channels int) (speakers, error) {
	usual, err := layout(wavLayouts, channels)
	var placed speakers
	for bit, letter := range maskSpeakers {
		if mask>>bit&1 != 0 {
			placed += speakers(letter)
		}
	}
	if err != nil || channels == 1 || len(placed) < channels {
		return usual, err
	}
	return placed[:channels], nil
}

// stereo mixes a frame down with the weights of ITU-R BS.775, which leave the
// subwoofer out.
func (s speakers) stereo(frame []float32) (left, right float32) {
	if len(s) == 1 || s == "LR" {
		return frame[0], frame[len(s)-1]
	}
	for i, sample := range frame[:len(s)] {
		switch lowered := float32(sample * (1 / math.Sqrt2)); s[i] {
		case 'L':
			left += sample
		case 'R':
			right += sample
		case 'C':
			left, right = left+lowered, right+lowered
		case 'l':
			left += lowered
		case 'r':
			right += lowered
		}
	}
	return left, right
}
