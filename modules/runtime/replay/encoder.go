package replay

import (
	"encoding/binary"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// appendTick writes the target only if it is not the last one, which it updates.
func appendTick(b []byte, t *Tick, target *float64) []byte {
	flags := bit(t.TimerDelta != t.Delta, tickTimerDelta)
	if t.Accepted {
		flags |= tickAccepted | bit(t.Updated, tickUpdated) | bit(t.FrameDelta != t.TimerDelta, tickFrameDelta) |
			bit(t.TargetFPS != *target, tickTarget) | bit(len(t.Inputs) > 0, tickInputs) | bit(t.Hashed, tickHash) |
			bit(t.Hashed && t.OldHash, tickOldHash)
	}
	b = binary.AppendUvarint(append(b, flags), uint64(t.Delta))
	if flags&tickTimerDelta != 0 {
		b = binary.AppendUvarint(b, uint64(t.TimerDelta))
	}
	if flags&tickFrameDelta != 0 {
		b = binary.AppendUvarint(b, uint64(t.FrameDelta))
	}
	if flags&tickTarget != 0 {
		b, *target = appendFloat(b, t.TargetFPS), t.TargetFPS
	}
	if flags&tickInputs != 0 {
		b = binary.AppendUvarint(b, uint64(len(t.Inputs)))
		for _, e := range t.Inputs {
			b = appendEvent(b, e)
		}
	}
	if flags&tickHash != 0 {
		b = binary.LittleEndian.AppendUint64(b, t.Hash)
	}
	return b
}

func appendEvent(b []byte, e input.Event) []byte {
	flags := bit(e.Release, eventRelease) | bit(e.Held, eventHeld) | bit(hasBits(e.Pos), eventPos) | bit(hasBits(e.Value), eventValue) |
		bit(e.PadButton != 0 || e.Device != 0, eventPad) | bit(e.Rune != 0, eventRune) | bit(e.Text != "", eventText)
	b = append(b, byte(e.Kind), flags, byte(e.Button), e.Player, byte(e.Key), byte(e.Stick), e.Pointer, byte(e.Mouse))
	if flags&eventPos != 0 {
		b = appendFloat(appendFloat(b, e.Pos.X), e.Pos.Y)
	}
	if flags&eventValue != 0 {
		b = appendFloat(appendFloat(b, e.Value.X), e.Value.Y)
	}
	if flags&eventPad != 0 {
		b = append(b, byte(e.PadButton), byte(e.Device))
	}
	if flags&eventRune != 0 {
		b = binary.AppendUvarint(b, uint64(uint32(e.Rune)))
	}
	if flags&eventText != 0 {
		b = binary.AppendUvarint(appendText(b, e.Text), uint64(e.Caret))
	}
	return b
}

func appendText(b []byte, text string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(text))), text...)
}

// hasBits tells negative zero from zero, as an angle taken from it would.
func hasBits(v geom.Vec) bool { return math.Float64bits(v.X)|math.Float64bits(v.Y) != 0 }

func appendFloat(b []byte, f float64) []byte {
	return binary.LittleEndian.AppendUint64(b, math.Float64bits(f))
}

func bit(set bool, value byte) byte {
	if set {
		return value
	}
	return 0
}
