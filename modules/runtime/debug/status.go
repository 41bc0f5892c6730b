//go:build hosanna_dev

package debug

import (
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

const (
	plateColor  gfx.Color = 0x10141cc8
	coverColor  gfx.Color = 0xa0aabcff
	sceneColor  gfx.Color = 0x7fe0b0ff
	timeColor   gfx.Color = 0xffd75eff
	misuseColor gfx.Color = 0xff8a94ff

	// shownNotices is how many of the latest reports of misuse are on screen.
	shownNotices = 3
)

// pen writes lines of text, each on a dark plate.
type pen struct {
	font *text.Font // made at first use
	line []byte
}

// ready makes the font, and returns the size of a character.
func (p *pen) ready() geom.Vec {
	if p.font == nil {
		p.font, p.line = text.Default(), make([]byte, 0, 256)
	}
	return p.font.Measure("m", text.Style{})
}

func (p *pen) put(parts ...string) *pen {
	for _, s := range parts {
		p.line = append(p.line, s...)
	}
	return p
}

func (p *pen) putInt(n int) *pen {
	p.line = text.AppendInt(p.line, n, 0)
	return p
}

// flush draws what was put, and returns the position of the line below.
func (p *pen) flush(screen gfx.Screen, pos geom.Vec, c gfx.Color) geom.Vec {
	style := text.Style{Tint: c.Tint()}
	size := p.font.MeasureBytes(p.line, style)
	gfx.FillRect(screen, geom.XYWH(pos.X, pos.Y, size.X+2, size.Y), plateColor)
	p.font.DrawBytes(screen, p.line, geom.V(pos.X+1, pos.Y), style)
	p.line = p.line[:0]
	return geom.V(pos.X, pos.Y+size.Y)
}

// drawStatus lists the state of time and the scene stack, top scene first, down
// from the top-left corner. It returns the position below them.
func (t *Tools) drawStatus(screen gfx.Screen) (pos geom.Vec) {
	p := &t.pen
	p.ready()
	if t.Paused() {
		p.put("PAUSED")
		if key := t.Keys().Step; key != 0 {
			p.put(", ", key.String(), " steps")
		}
		if key := t.Keys().Rewind; key != 0 && t.scrubber.Timeline != nil {
			p.put(", ", key.String(), " back")
		}
		pos = p.flush(screen, pos, timeColor)
	}
	if t.Slowdown() > 1 {
		pos = p.put("SLOW 1/").putInt(t.Slowdown()).flush(screen, pos, timeColor)
	}
	if !t.overlay {
		return pos
	}
	marker, color := "> ", sceneColor
	for _, name := range slices.Backward(t.scenes) {
		pos = p.put(marker, name).flush(screen, pos, color)
		marker, color = "  ", coverColor
	}
	if t.queue.refused > 0 {
		pos = p.putInt(t.queue.refused).put(" more shapes").flush(screen, pos, misuseColor)
	}
	return pos
}

// drawNotices lists the latest reports of misuse from pos down, wrapped to the
// screen. With the overlay off, it leaves out those whose time is up.
func (t *Tools) drawNotices(screen gfx.Screen, pos geom.Vec) {
	style := text.Style{Wrap: max(float64(screen.Bounds().Dx()-2), t.pen.ready().X)}
	notices := t.misuses.notices
	for _, n := range notices[max(len(notices)-shownNotices, 0):] {
		for rest := n.text; rest != "" && (t.overlay || n.left > 0); {
			var line string
			line, rest, _ = t.pen.font.CutLine(rest, style)
			pos = t.pen.put(line).flush(screen, pos, misuseColor)
		}
	}
}
