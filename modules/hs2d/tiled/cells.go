package tiled

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
)

// patch is a rectangle of cells in a file: a finite layer, or one chunk.
type patch struct {
	*node
	area image.Rectangle
}

func (p patch) count() int64 { return int64(p.area.Dx()) * int64(p.area.Dy()) }

// patches returns the parts of a tile layer, and whether they are chunks.
func patches(m *Map, layer *node) (parts []patch, chunked bool, err error) {
	data := layer.child("data")
	for _, n := range data.all() {
		if n.name != "chunk" {
			continue
		}
		f := fields{node: n}
		at := f.point("x", "y", image.Point{}, -MaxCoordinate, MaxCoordinate)
		size := f.point("width", "height", image.Pt(-1, -1), 0, MaxCoordinate)
		if f.err != nil {
			return nil, false, fmt.Errorf("chunk: %w", f.err)
		}
		parts = append(parts, patch{n, image.Rectangle{Min: at, Max: at.Add(size)}})
	}
	if parts != nil || m.Infinite && (data == nil || len(bytes.TrimSpace(data.text)) == 0) {
		return parts, true, nil
	}
	if data == nil {
		return nil, false, errors.New("data is missing")
	}
	f := fields{node: layer}
	size := f.point("width", "height", m.Cells.Size(), 0, MaxCoordinate)
	return []patch{{data, image.Rectangle{Max: size}}}, m.Infinite, f.err
}

// countCells adds up the cells that the layers below parent claim, so that too
// many are refused before any is decoded. Faults are left for decoding to name.
func countCells(m *Map, parent *node) (total int64) {
	for _, n := range parent.children {
		switch n.name {
		case "group":
			total += countCells(m, n)
		case "layer":
			parts, _, _ := patches(m, n)
			for _, p := range parts {
				if total += p.count(); total > MaxCells {
					return total
				}
			}
		}
		if total > MaxCells {
			break
		}
	}
	return total
}

func (d document) grid(m *Map, layer *node) (*Grid, error) {
	parts, chunked, err := patches(m, layer)
	if err != nil {
		return nil, err
	}
	g := &Grid{}
	if chunked {
		g.blocks = map[image.Point]*[blockCells]GID{}
	}
	data := layer.child("data")
	encoding, compression := data.get("encoding"), data.get("compression")
	var lost lostTiles
	for _, p := range parts {
		cells, err := d.decodeCells(p, cmp.Or(encoding, p.get("encoding")), compression)
		if err == nil {
			err = lost.check(m, p.area, cells)
		}
		if err != nil {
			if p.name == "chunk" {
				err = fmt.Errorf("chunk at (%d, %d): %w", p.area.Min.X, p.area.Min.Y, err)
			}
			return nil, err
		}
		if !chunked {
			g.bounds, g.dense = p.area, cells
		} else if err := d.scatter(g, p.area, cells); err != nil {
			return nil, err
		}
	}
	if lost.count > 0 {
		place := fmt.Sprintf("layer %q: cell (%d, %d), the first of %d", layer.get("name"), lost.at.X, lost.at.Y, lost.count)
		d.warn(place, unknownTile(lost.id))
	}
	return g, nil
}

// scatter copies a chunk into blocks. Those are counted apart from the cells,
// because a thin chunk touches many.
func (l *loader) scatter(g *Grid, area image.Rectangle, cells []GID) error {
	for i := 0; i < len(cells); {
		x, y, before := i%area.Dx(), i/area.Dx(), len(g.order)
		run := min(area.Dx()-x, blockCells)
		g.setRun(area.Min.X+x, area.Min.Y+y, cells[i:i+run])
		if err := l.blocks.spend(int64(len(g.order)-before) * blockCells); err != nil {
			return err
		}
		i += run
	}
	return nil
}

// lostTiles counts the cells of a layer whose tile is gone, and keeps the first.
type lostTiles struct {
	count int
	at    image.Point
	id    GID
}

// check makes sure that each cell is zero or within the ids of a tileset.
func (lost *lostTiles) check(m *Map, area image.Rectangle, cells []GID) error {
	for i, gid := range cells {
		switch id := gid.ID(); {
		case id == 0:
			cells[i] = 0
		case m.Tile(id) == nil:
			at := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
			if belowAll(m.Tilesets, id) {
				return fmt.Errorf("cell (%d, %d): %w", at.X, at.Y, unknownTile(id))
			}
			if lost.count++; lost.count == 1 {
				lost.at, lost.id = at, id
			}
		}
	}
	return nil
}

// belowAll reports whether no tileset can ever have had an id. Tiled refuses that too.
func belowAll(tilesets []TilesetRef, gid GID) bool {
	return len(tilesets) == 0 || gid.ID() < tilesets[0].FirstGID
}

func unknownTile(gid GID) error {
	return fmt.Errorf("tile %d is in no tileset; a tile may have been removed, or an image made smaller", gid.ID())
}

func (l *loader) decodeCells(p patch, encoding, compression string) ([]GID, error) {
	n := int(p.count())
	switch encoding {
	case "", "csv":
		return parseCSV(p.text, n)
	case "base64":
		raw, err := decodeBase64(p.text)
		if err == nil && compression != "" {
			raw, err = l.inflater.inflate(raw, compression, 4*n)
		}
		if err != nil {
			return nil, err
		}
		if len(raw) != 4*n {
			return nil, fmt.Errorf("data has %d bytes; %d cells need %d", len(raw), n, 4*n)
		}
		cells := make([]GID, n)
		for i := range cells {
			cells[i] = GID(binary.LittleEndian.Uint32(raw[4*i:]))
		}
		return cells, nil
	}
	return nil, fmt.Errorf("encoding is %.40q; it must be csv or base64", encoding)
}

func decodeBase64(text []byte) ([]byte, error) {
	raw, err := base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(bytes.Join(bytes.Fields(text), nil), "="))
	if err != nil {
		return nil, fmt.Errorf("data: %w", err)
	}
	return raw, nil
}

// parseCSV reads exactly n numbers. White space alone separates them too,
// as some tools end a row without a comma.
func parseCSV(text []byte, n int) ([]GID, error) {
	cells := make([]GID, 0, min(n, len(text)/2+1))
	for i := 0; i < len(text); {
		if separates(text[i]) {
			i++
			continue
		}
		start, value := i, uint64(0)
		for ; i < len(text) && text[i]-'0' <= 9 && value <= math.MaxUint32; i++ {
			value = value*10 + uint64(text[i]-'0')
		}
		if value > math.MaxUint32 || i < len(text) && !separates(text[i]) {
			// Scripts that keep cells as floats write 1.0 or 2.147483649e9.
			for i < len(text) && !separates(text[i]) {
				i++
			}
			number, ok := parseNumber(string(text[start:i]))
			if !ok || number != math.Trunc(number) || number < 0 || number > math.MaxUint32 {
				return nil, fmt.Errorf("value %d of the data is %.20q; it must be a whole number from 0 to %d", len(cells)+1, text[start:i], uint32(math.MaxUint32))
			}
			value = uint64(number)
		}
		if len(cells) == n {
			return nil, fmt.Errorf("data has more than the %d cells that its width and height give", n)
		}
		cells = append(cells, GID(value))
	}
	if len(cells) < n {
		return nil, fmt.Errorf("data has %d cells; its width and height give %d", len(cells), n)
	}
	return cells, nil
}

func separates(c byte) bool { return c == ',' || c == ' ' || c == '\n' || c == '\r' || c == '\t' }
