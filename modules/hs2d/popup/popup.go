// Package popup shows numbers and words that rise from a position in a level and fade
// out, such as damage, points or "Miss!". They do not affect gameplay, and showing one
// does not allocate.
package popup

import (
	"cmp"
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

const maxCapacity = 1 << 16

// Options says how popups look. A zero field takes its default.
type Options struct {
	// Font is [text.Default] by default. Text keeps its size at any zoom.
	Font *text.Font
	// Style gives the scale, and an outline or a shadow. Its tint and alignment are not used.
	Style text.Style
	// Life is how long each shows, 700 ms by default.
	Life time.Duration
	// Rise is how far each climbs, in screen pixels: by default the height of a line.
	Rise float64
	// Capacity is the most that show at a time, 64 by default. Past that, a new one
	// takes the place of the oldest.
	Capacity int
}

// Set holds popups that share a font and a style. Later ones cover earlier ones.
type Set struct {
	level  *hs2d.LevelScene
	opts   Options
	popups []popup // a ring, once it is full
	oldest int
}

type popup struct {
	pos    geom.Vec
	born   time.Duration
	format string
	number int
	plain  bool // format is the whole text
	color  gfx.Color
}

// New returns a set that a level draws in a layer. Bad options end the game, as
// [hs2d.LevelScene.Check] does.
func New(l *hs2d.LevelScene, layer sprite.Layer, o Options) *Set {
	if o.Life < 0 || o.Capacity < 0 || o.Capacity > maxCapacity {
		l.Check(fmt.Errorf("popup: Life is %v and Capacity %d; neither may be negative, and Capacity is at most %d", o.Life, o.Capacity, maxCapacity))
		o.Life, o.Capacity = 0, 0
	}
	if o.Font == nil {
		o.Font = text.Default()
	}
	o.Life, o.Rise = cmp.Or(o.Life, 700*time.Millisecond), cmp.Or(o.Rise, o.Font.Measure("0", o.Style).Y)
	o.Style.Align, o.Style.VAlign = text.Center, text.Bottom
	s := &Set{level: l, opts: o, popups: make([]popup, 0, cmp.Or(o.Capacity, 64))}
	l.AddDrawable(layer, s)
	return s
}

// Number shows n above a point of the world, in a format with one verb, such as "%d" or "+%d gold".
func (s *Set) Number(pos geom.Vec, c gfx.Color, format string, n int) {
	s.add(popup{pos: pos, color: c, format: format, number: n})
}

// Text shows a text above a point of the world.
func (s *Set) Text(pos geom.Vec, c gfx.Color, words string) {
	s.add(popup{pos: pos, color: c, format: words, plain: true})
}

func (s *Set) add(p popup) {
	if p.born = s.level.Time(); len(s.popups) < cap(s.popups) {
		s.popups = append(s.popups, p)
		return
	}
	s.popups[s.oldest], s.oldest = p, (s.oldest+1)%len(s.popups)
}

// Draw draws the popups as they are at the view's instant. The level calls it.
func (s *Set) Draw(screen gfx.Screen, view camera.View) {
	o := &s.opts
	for i := range s.popups {
		p := &s.popups[(s.oldest+i)%len(s.popups)]
		left := min(1, 1-float64(view.Time-p.born)/float64(o.Life))
		if left <= 0 {
			continue
		}
		// It slows as it rises, and fades in the last third of its life.
		at := view.Scenery().ToScreen(p.pos).Sub(geom.V(0, geom.Lerp(o.Rise, 0, left*left*left)))
		style, opacity := o.Style, min(1, 3*left)
		style.Tint, style.Outline, style.Shadow = p.color.Fade(opacity).Tint(), style.Outline.Fade(opacity), style.Shadow.Fade(opacity)
		if p.plain {
			o.Font.Draw(screen, p.format, at, style)
		} else {
			o.Font.Drawf(screen, at, style, p.format, p.number)
		}
	}
}
