package tilemap

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// stack is neighbouring layers that move together and blend normally, and so can
// share chunks. Any other layer is a stack of one. The first layer is never blank.
type stack []layer

func (m *Map) draw(screen gfx.Screen, view camera.View, layers []layer) {
	// On the screen's own pixels a chunk holds as much detail as can be seen, and no more.
	screen, density := gfx.Pixels(screen)
	for len(layers) > 0 {
		first, n := &layers[0], 1
		if v, ok := m.layerView(view, first.Style()); ok && !first.blank() {
			zoom := float64(v.Zoom * density)
			for first.stacks(zoom) && n < len(layers) && (layers[n].blank() || layers[n].stacks(zoom) && m.movesWith(&layers[n], view, v)) {
				n++
			}
			v.Offset, v.Size, v.Zoom = v.Offset.Scale(density), v.Size.Scale(density), zoom
			m.drawStack(screen, v, layers[:n])
		}
		layers = layers[n:]
	}
}

func (m *Map) movesWith(l *layer, view, other camera.View) bool {
	v, _ := m.layerView(view, l.Style())
	return v.Offset == other.Offset
}

func (m *Map) drawStack(screen gfx.Screen, v camera.View, s stack) {
	shows := false
	for i := range s {
		shows = shows || s[i].color() != gfx.Transparent
	}
	if !shows {
		return
	}
	p, on := &m.painter, screen
	p.blend, m.blender.Mode = blending(s[0].Blend)
	if m.blender.Mode != gfx.ModeNormal {
		on = m.blender.Begin(screen)
		defer m.blender.End(screen)
	}
	if s[0].grid == nil || !s.drawCached(p, on, v, &m.room) {
		p.begin(on, v, p.filter)
		s.paint(p)
	}
}

// blank reports whether a layer can never show anything: a group, say.
func (l *layer) blank() bool { return l.grid == nil && (l.objects == nil || len(l.objects.list) == 0) }

func (l *layer) stacks(zoom float64) bool {
	blend, mode := blending(l.Blend)
	return l.Cells != nil && blend == gfx.BlendAlpha && mode == gfx.ModeNormal && l.grid.worthCaching(zoom)
}

// color returns what the layer is multiplied by now, or Transparent if it shows nothing.
func (l *layer) color() gfx.Color {
	style := l.Style()
	if c := style.Tint.Fade(style.Opacity); style.Visible && c.NRGBA().A != 0 && !l.blank() {
		return c
	}
	return gfx.Transparent
}

// paint draws the layers tile by tile, within the clip of the painter's target.
func (s stack) paint(p *painter) {
	for i := range s {
		l := &s[i]
		color := l.color()
		if color == gfx.Transparent {
			continue
		}
		if p.tint, p.paled = color.Tint(), l.paled; l.objects != nil {
			l.objects.paint(p)
		} else {
			l.grid.paint(p)
		}
		p.end()
	}
}

// blending returns how one of Tiled's modes is drawn: by the blend of each quad where
// there is one for it, and otherwise by laying the finished layer on the screen in a mode.
func blending(name string) (gfx.Blend, gfx.Mode) {
	mode := gfx.ModeNormal
	switch name {
	case "add":
		return gfx.BlendAdd, mode
	case "multiply":
		return gfx.BlendMultiply, mode
	case "screen":
		return gfx.BlendScreen, mode
	case "overlay":
		mode = gfx.ModeOverlay
	case "darken":
		mode = gfx.ModeDarken
	case "lighten":
		mode = gfx.ModeLighten
	case "color-dodge":
		mode = gfx.ModeColorDodge
	case "color-burn":
		mode = gfx.ModeColorBurn
	case "hard-light":
		mode = gfx.ModeHardLight
	case "soft-light":
		mode = gfx.ModeSoftLight
	case "difference":
		mode = gfx.ModeDifference
	case "exclusion":
		mode = gfx.ModeExclusion
	}
	return gfx.BlendAlpha, mode
}

// layerView folds a layer's offset and parallax into the view, and reports
// whether the result is fit to draw with. As in Tiled, layers line up when the
// middle of the screen is at the map's parallax origin.
func (m *Map) layerView(v camera.View, l tiled.Style) (camera.View, bool) {
	lag := geom.V(1, 1).Sub(l.Parallax)
	shift := v.Size.Scale(0.5).Sub(m.source.ParallaxOrigin).Mul(lag).Add(l.Offset).Scale(v.Zoom)
	v = v.In(camera.Parallax(l.Parallax.X, l.Parallax.Y)).Scenery()
	offset := v.Scroll().Sub(shift)
	if v.Snap && v.Zoom == math.Floor(v.Zoom) { // the same pixels, and crisp under any filter
		offset = offset.Round()
	}
	v = camera.View{Offset: offset, Size: v.Size, Zoom: v.Zoom, Alpha: v.Alpha, Time: v.Time, Snap: v.Snap}
	const far = 1 << 50
	return v, math.Abs(v.Offset.X) < far && math.Abs(v.Offset.Y) < far && v.Zoom > 1.0/far && v.Zoom < far
}
