package tilemap

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// stamp is the content of a cell, ready to draw. Its rectangles are measured
// from the cell's slot times the pitch, which in an orthogonal map is its top left.
type stamp struct {
	gid     tiled.GID
	flip    tiled.GID
	turn    float64     // in radians, about the middle of at
	tile    *tiled.Tile // nil for nothing
	box     geom.Rect   // the room that the tile is given
	area    geom.Rect   // what it covers, in all frames together
	feet    float64     // the y on which it stands
	resized bool        // some frame is drawn at another size than its own

	look  *tiled.Tile // the latest frame, which may have no image
	at    geom.Rect   // what look covers
	holds period      // for look
}

// newStamp stands a tile on the bottom left of a cell.
func newStamp(t *tiled.Tile, gid tiled.GID, cell geom.Rect, hexagonal bool) stamp {
	s := stamp{gid: gid, flip: gid, tile: t, area: nowhere()}
	if t == nil {
		return s
	}
	if hexagonal {
		s.flip &^= tiled.Turn60
		s.turn = float64(gid&tiled.Turn60/tiled.Turn60+gid&tiled.Turn120/tiled.Turn120*2) * math.Pi / 3
	}
	size := vec(t.Src.Size())
	if t.Tileset.FitGrid || t.Image == nil {
		size = cell.Size()
	}
	s.box = geom.XYWH(cell.Min.X, cell.Max.Y-size.Y, size.X, size.Y)
	looks(t, func(look *tiled.Tile) {
		s.area = s.area.Union(s.swept(place(look, s.flip, s.box)))
		s.resized = s.resized || s.turn != 0 || size != vec(look.Src.Size())
	})
	return s
}

// swept returns what r may cover once it is turned.
func (s *stamp) swept(r geom.Rect) geom.Rect {
	if s.turn == 0 {
		return r
	}
	diagonal := r.Size().Len()
	return geom.Around(r.Center(), geom.V(diagonal, diagonal))
}

func (s *stamp) seek(now time.Duration) {
	s.look, s.holds = frameAt(s.tile, now)
	s.at = place(s.look, s.flip, s.box)
}

// stamps remembers the stamps that a map's layers have used lately.
type stamps struct {
	source *tiled.Map
	layout tiled.Layout
	recent [2048]stamp
	plain  [4096]plainTile
	specks [speckCount]speck
}

// cell returns the box of the cell in slot zero.
func (ss *stamps) cell() geom.Rect { return geom.Rect{Max: ss.layout.Size}.Add(ss.layout.Origin) }

func (ss *stamps) of(gid tiled.GID) *stamp {
	s := &ss.recent[(gid^gid>>21)%tiled.GID(len(ss.recent))]
	if s.gid != gid {
		*s = newStamp(ss.source.Tile(gid), gid, ss.cell(), ss.source.Orientation == tiled.Hexagonal)
		if s.tile != nil {
			s.feet = ss.cell().Max.Y - footing(ss.source, ss.layout.Size.X) + sortOffset(s.tile.Properties)
		}
	}
	return s
}

// place returns the rectangle that a tile covers when it is given a box.
func place(t *tiled.Tile, flip tiled.GID, box geom.Rect) geom.Rect {
	room, own := box.Size(), vec(t.Src.Size())
	scale, size := geom.V(room.X/own.X, room.Y/own.Y), room
	if t.Tileset.KeepAspect {
		scale.X = min(scale.X, scale.Y)
		scale.Y, size = scale.X, own.Scale(scale.X)
	}
	center := box.Center().Add(vec(t.Tileset.Offset).Mul(scale))
	if flip&tiled.FlipDiagonal != 0 {
		// Width and height change places, and the bottom left stays put.
		shift := float64((room.Y - room.X) / 2)
		center, size = center.Add(geom.V(shift, shift)), geom.V(size.Y, size.X)
	}
	return geom.Around(center, size)
}

// looks calls see with each picture that a tile can show.
func looks(t *tiled.Tile, see func(*tiled.Tile)) {
	if t.Image != nil {
		see(t)
	}
	for _, frame := range t.Animation {
		if frame.Tile.Image != nil {
			see(frame.Tile)
		}
	}
}

// period is the times from one up to, but without, another.
type period struct{ from, until time.Duration }

func always() period { return period{math.MinInt64, math.MaxInt64} }

func (p period) has(t time.Duration) bool { return p.from <= t && t < p.until }

// frameAt returns what a tile shows at a time, and for how long it does.
func frameAt(t *tiled.Tile, now time.Duration) (*tiled.Tile, period) {
	var length time.Duration
	for _, frame := range t.Animation {
		if frame.Duration == 0 {
			length = 0 // it ends there
			break
		}
		length += frame.Duration
	}
	var start time.Duration
	if length > 0 {
		start = now - (now%length+length)%length
	}
	for _, frame := range t.Animation {
		if frame.Duration == 0 {
			return frame.Tile, period{min(start, now), math.MaxInt64}
		} else if now < start+frame.Duration {
			return frame.Tile, period{min(start, now), start + frame.Duration}
		}
		start += frame.Duration
	}
	return t, always()
}
