package tiled

import (
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Style is the result of [Layer.Style]. Its fields mean the same as those of [Layer].
type Style struct {
	Visible  bool
	Offset   geom.Vec
	Parallax geom.Vec
	Opacity  float64
	Tint     gfx.Color
}

func (l *Layer) style() Style { return Style{l.Visible, l.Offset, l.Parallax, l.Opacity, l.Tint} }

// within returns what s comes to inside a group.
func (s Style) within(g Style) Style {
	return Style{s.Visible && g.Visible, s.Offset.Add(g.Offset), s.Parallax.Mul(g.Parallax), s.Opacity * g.Opacity, s.Tint.Mul(g.Tint)}
}

// inherit takes the style of the group around a layer into its own.
func (l *Layer) inherit() {
	l.own = l.style()
	l.loaded = l.own.within(l.Group.style())
	l.Visible, l.Offset, l.Parallax, l.Opacity, l.Tint = l.loaded.Visible, l.loaded.Offset, l.loaded.Parallax, l.loaded.Opacity, l.loaded.Tint
}

// Style returns how the layer should be drawn now, taking account of the game's changes to
// the groups that enclose it. A field that the game has changed on the layer itself is
// used as it is, except that a hidden group always hides its layers.
func (l *Layer) Style() Style {
	s := l.style()
	if l.Group == nil {
		return s
	}
	group := l.Group.Style()
	if l.own != (Style{}) { // or else the game made the layer
		now := l.own.within(group)
		follow(&s.Visible, l.loaded.Visible, now.Visible)
		follow(&s.Offset, l.loaded.Offset, now.Offset)
		follow(&s.Parallax, l.loaded.Parallax, now.Parallax)
		follow(&s.Opacity, l.loaded.Opacity, now.Opacity)
		follow(&s.Tint, l.loaded.Tint, now.Tint)
	}
	s.Visible = s.Visible && group.Visible
	return s
}

func follow[T comparable](field *T, loaded, now T) {
	if *field == loaded {
		*field = now
	}
}
