// Package tilemap draws the maps that package tiled loads, and makes their tiles solid.
// [New] and [Map.AddTo] put a map in a level, and [NewSolids] makes a collision grid from
// it.
//
// Tile layers are cached in chunks of 256×256 pixels, which are painted as they come into
// view, and a frame draws one quad for each chunk that shows anything. So the cost depends
// on the size of the screen, and not on the size of the map or the zoom. When an animation
// advances or a tile is changed, only that part of its chunk is repainted.
//
// Neighbouring tile layers that move together share their chunks. These are allocated when
// the layers are first drawn: 6 MiB at 1280×720, and about three times that when the view
// zooms out. Scrolling allocates nothing.
package tilemap

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/effect"
)

// DefaultCacheBytes is the limit on a map's chunks unless [Options] sets one.
const DefaultCacheBytes = 256 << 20

// Options adjusts how a map is drawn. The zero value suits pixel art.
type Options struct {
	// Filter applies when the map is zoomed, and to scaled or turned tiles.
	Filter gfx.Filter

	// CacheBytes limits the memory of all cached chunks together. Zero means
	// [DefaultCacheBytes]. A layer that does not fit is drawn tile by tile, so a negative
	// limit turns the cache off.
	CacheBytes int

	// KeepChanges keeps a level's changes to the map when the level exits, for a room that
	// the player comes back to. By default [Map.AddTo] undoes them.
	KeepChanges bool
}

// Map draws a [tiled.Map]. Use each Map with only one screen and the surfaces made from
// that screen.
//
// A game may change the Visible, Offset, Parallax, Opacity and Tint of layers and groups,
// and the Visible and Opacity of objects, because the Map reads them in every frame.
// Change cells with [Map.SetTile]. To move a tile object, use [Map.TakeSprite].
type Map struct {
	source  *tiled.Map
	layers  []layer              // those of source, in the same order
	index   map[*tiled.Layer]int `snapshot:"shallow"`
	painter painter              `snapshot:"-"`
	blender effect.Effect        `snapshot:"-"`
	room    int                  `snapshot:"-"` // for more chunks

	keepChanges bool
}

type layer struct {
	*tiled.Layer
	grid    *grid    // of a tile or image layer
	objects *objects `snapshot:"shallow"` // of an object layer
	paled   paled    `snapshot:"shallow"` // nil unless the map tints the layer
	end     int      // the index after the layer and, for a group, its contents
}

// New prepares a map for drawing. It takes time in proportion to the map's cells and
// objects, so call it when a level starts.
func New(source *tiled.Map, options Options) *Map {
	if source == nil {
		panic("tilemap: the map is nil; check the error from loading it")
	}
	m := &Map{
		source:  source,
		layers:  make([]layer, len(source.Layers)),
		index:   make(map[*tiled.Layer]int, len(source.Layers)),
		painter: painter{filter: options.Filter, mosaic: newMosaic()},
		room:    cmp.Or(options.CacheBytes, DefaultCacheBytes) / chunkBytes,

		keepChanges: options.KeepChanges,
	}
	stamps, tinted := &stamps{source: source, layout: source.Layout()}, paled{}
	for i, l := range source.Layers {
		m.index[l], m.layers[i].Layer = i, l
		for outer := l; outer != nil; outer = outer.Group {
			m.layers[m.index[outer]].end = i + 1
		}
		if l.Tint != gfx.White {
			m.layers[i].paled = tinted
			tinted.addLayer(source, l)
		}
		switch {
		case l.Cells != nil:
			m.layers[i].grid = tileGrid(l, stamps)
		case l.Image != nil:
			m.layers[i].grid = imageGrid(l)
		case l.Objects != nil:
			m.layers[i].objects = indexObjects(source, l)
		}
	}
	return m
}

// Draw draws the tiles, images and tile objects of every visible layer, with
// animations as they are at view.Time. It leaves out the background colour, and
// objects that are shapes or text.
func (m *Map) Draw(screen gfx.Screen, view camera.View) { m.draw(screen, view, m.layers) }

// Part is a range of a map's layers. Draw a map in parts to put sprites between them. A
// Part can be added to a level as a drawable.
type Part struct {
	m      *Map
	layers []layer
}

// Draw is [Map.Draw] for the part's layers.
func (p Part) Draw(screen gfx.Screen, view camera.View) { p.m.draw(screen, view, p.layers) }

// Only returns one layer, or a group's contents. It is empty if l is nil.
func (m *Map) Only(l *tiled.Layer) Part {
	first, end := m.span(l)
	return Part{m, m.layers[first:end]}
}

// Behind returns the layers behind l, or all of them if l is nil.
func (m *Map) Behind(l *tiled.Layer) Part {
	first, _ := m.span(l)
	return Part{m, m.layers[:first]}
}

// InFront returns the layers in front of l. Neither it nor [Map.Behind] includes l itself,
// so that sprites can be drawn in its place.
func (m *Map) InFront(l *tiled.Layer) Part {
	_, end := m.span(l)
	return Part{m, m.layers[end:]}
}

// span returns the indexes of l and its contents. A stranger comes after all.
func (m *Map) span(l *tiled.Layer) (first, end int) {
	if i, ok := m.index[l]; ok {
		return i, m.layers[i].end
	}
	return len(m.layers), len(m.layers)
}

// SetTile changes the cell at column x and row y of a tile layer, for both drawing and
// collision. A gid of zero empties the cell. It returns an error for a cell outside a
// finite map; a layer of an infinite map grows instead, which allocates.
func (m *Map) SetTile(l *tiled.Layer, x, y int, gid tiled.GID) error {
	i, ok := m.index[l]
	if !ok || l.Cells == nil {
		return errNotTiles(l)
	}
	if gid != 0 && m.source.Tile(gid) == nil {
		return fmt.Errorf("tilemap: tile %d is in none of the map's tilesets", gid.ID())
	}
	old := l.Cells.At(x, y)
	if err := l.Cells.Set(x, y, gid); err != nil || old == gid {
		return err
	}
	if tinted := m.layers[i].paled; tinted != nil {
		tinted.addTile(m.source.Tile(gid))
	}
	m.layers[i].grid.changed(x, y, gid)
	return nil
}

func errNotTiles(l *tiled.Layer) error {
	if l == nil {
		return errors.New("tilemap: the layer is nil; check its name")
	}
	return fmt.Errorf("tilemap: layer %q is not a tile layer of this map", l.Name)
}

// Dispose frees the chunks and other surfaces. Drawing the map again makes new ones.
func (m *Map) Dispose() {
	m.blender.Dispose()
	for _, l := range m.layers {
		if l.grid != nil {
			m.room += l.grid.cache.dispose()
		}
	}
}
