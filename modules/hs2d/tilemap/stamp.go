package tilemap

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// stamp is the content of a cell, ready to draw. Its rectangles are measured
// from the cell's top left.
type stamp struct {
	gid     tiled.GID
	tile    *tiled.Tile // nil for nothing
	box     geom.Rect   // the room that the tile is given
	area    geom.Rect   // what it covers, in all frames together
	resized bool        // some frame is drawn at another size than its own

	look  *tiled.Tile // the latest frame, which may have no image
	at    geom.Rect   // what look covers
	holds period      // for look
}

// newStamp stands a tile on the bottom left of a cell.
func newStamp(t *tiled.Tile, gid tiled.GID, cell geom.Vec) stamp {
	s := stamp{gid: gid, tile: t, area: nowhere()}
	if t == nil {
		return s
	}
	size := vec(t.Src.Size())
	if t.Tileset.FitGrid || t.Image == nil {
		size = cell
	}
	s.box = geom.XYWH(0, cell.Y-size.Y, size.X, size.Y)
	looks(t, func(look *tiled.Tile) {
		s.area = s.area.Union(place(look, gid, s.box))
		s.resized = s.resized || size != vec(look.Src.Size())
	})
	return s
}

func (s *stamp) seek(now time.Duration) {
	s.look, s.holds = frameAt(s.tile, now)
	s.at = place(s.look, s.gid, s.box)
}

// stamps remembers the stamps that a map's layers have used lately.
type stamps struct {
	source *tiled.Map
	recent [2048]stamp
	specks [speckCount]speck
}

func (ss *stamps) of(gid tiled.GID) *stamp {
	s := &ss.recent[(gid^gid>>21)%tiled.GID(len(ss.recent))]
	if s.gid != gid {
		*s = newStamp(ss.source.Tile(gid), gid, ss.source.CellSize())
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
