// Package tiled reads maps made with the Tiled editor, in XML or
// JSON, with their tilesets, templates and images. Package tilemap draws them.
//
// Loading takes time in proportion to the files, and decodes each file once. A
// map then holds four bytes for each cell and for each pixel of its images.
// Looking up a cell, a tile or a property does not allocate.
//
// A file that is damaged, or past the limits, gives an error that names it.
package tiled

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Load reads a map from fsys. Each file may be XML or JSON, whatever its name.
// The paths in a file are relative to that file, or to the root of fsys if they
// start with a slash, and cannot lead out of fsys.
func Load(fsys fs.FS, name string) (*Map, error) { return Project("").Load(fsys, name) }

// LoadFile is [Load] for a path of the operating system. The map may refer to
// any file on the computer, so use Load for maps that you do not trust.
func LoadFile(path string) (*Map, error) {
	m, _, err := LoadWithSources(path)
	return m, err
}

// LoadWithSources is [LoadFile] for a tool that needs to know which files were read. It
// returns their paths, with the map's own first and then those of its tilesets, templates
// and images.
func LoadWithSources(path string) (m *Map, sources []string, err error) {
	return load(disk{}, filepath.ToSlash(path), "")
}

const maxWarnings = 100

// loader holds what the files of one map share.
type loader struct {
	fsys      fs.FS
	project   *project
	isometric bool // the map is

	// A nil entry is a file that is still being read.
	tilesets  map[string]*Tileset
	templates map[string]*Object
	chain     int // of such files

	pictures []*picture
	named    map[imageKey]*picture
	warnings []error
	files    []string
	inflater inflater

	bytes, elements, attributes, cells, blocks, tiles, pixels budget
}

// document is a loader at work on one file.
type document struct {
	*loader
	name string
}

func load(fsys fs.FS, name string, p Project) (*Map, []string, error) {
	l := &loader{
		fsys:       fsys,
		tilesets:   map[string]*Tileset{},
		templates:  map[string]*Object{},
		named:      map[imageKey]*picture{},
		bytes:      budget{what: "bytes", limit: MaxBytes},
		elements:   budget{what: "elements", limit: MaxElements},
		attributes: budget{what: "attributes", limit: MaxAttributes},
		cells:      budget{what: "cells", limit: MaxCells},
		blocks:     budget{what: "cells in 16×16 blocks", limit: MaxCells},
		tiles:      budget{what: "tiles", limit: MaxTiles},
		pixels:     budget{what: "pixels of images", limit: MaxPixels},
	}
	if p != "" {
		if _, err := loadOnce(l, map[string]*project{}, string(p), "project", document.readProject); err != nil {
			return nil, nil, fmt.Errorf("tiled: %w", err)
		}
	}
	m, err := loadOnce(l, map[string]*Map{}, name, "map", document.tileMap)
	if err != nil {
		return nil, nil, fmt.Errorf("tiled: %w", err)
	}
	m.Warnings = l.warnings
	return m, l.files, nil
}

// loadOnce builds what a file of the given kind holds, unless that is in loaded.
func loadOnce[T any](l *loader, loaded map[string]*T, name, kind string, build func(document, *node) (*T, error)) (*T, error) {
	if result, ok := loaded[name]; result != nil {
		return result, nil
	} else if ok {
		return nil, fmt.Errorf("%s refers back to itself", name)
	}
	loaded[name] = nil
	l.chain++
	root, err := l.parse(name, kind)
	if err == nil {
		loaded[name], err = build(document{l, name}, root)
	}
	l.chain--
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return loaded[name], nil
}

func (l *loader) parse(name, kind string) (root *node, err error) {
	if err := checkDepth(l.chain); err != nil {
		return nil, err
	}
	data, err := l.read(name)
	if err != nil {
		return nil, err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	switch content := bytes.TrimLeft(data, " \t\r\n"); {
	case len(content) == 0:
		return nil, errors.New("the file is empty")
	case content[0] == '<':
		if err = l.attributes.spend(count(data, "=") - count(data, "<tile gid=")); err == nil {
			root, err = parseXML(data, &l.elements)
		}
	case content[0] == '{':
		if err = l.attributes.spend(count(data, ":")); err == nil {
			root, err = parseJSON(data, kind, &l.elements)
		}
	default:
		return nil, fmt.Errorf("the file is not a %s in XML or JSON", kind)
	}
	if err == nil && root.name != kind {
		err = fmt.Errorf("the file holds a %.40q; it must hold a %s", root.name, kind)
	}
	return root, err
}

func (d document) tileMap(root *node) (_ *Map, err error) {
	f := fields{node: root}
	m := &Map{
		Orientation:    Orientation(f.choice("orientation", orientations[:]...)),
		Class:          f.get("class"),
		TileSize:       f.point("tilewidth", "tileheight", image.Point{}, 1, gfx.MaxSize),
		Infinite:       f.bool("infinite", false),
		RenderOrder:    RenderOrder(f.choice("renderorder", "right-down", "right-up", "left-down", "left-up")),
		Background:     f.color("backgroundcolor", gfx.Transparent),
		ParallaxOrigin: f.vec("parallaxoriginx", "parallaxoriginy", geom.Vec{}),
	}
	m.readLayout(&f)
	d.isometric = m.Orientation == Isometric
	if !m.Infinite {
		m.Cells.Max = f.point("width", "height", image.Pt(-1, -1), 0, MaxCoordinate)
	}
	m.Properties, err = d.properties(root)
	if err = cmp.Or(f.err, err, d.cells.spend(countCells(m, root))); err != nil {
		return nil, err
	}
	if m.Tilesets, err = d.tilesetRefs(root); err != nil {
		return nil, err
	}
	if err := d.layers(m, root, nil); err != nil {
		return nil, err
	}
	for _, l := range m.Layers {
		if m.Infinite && l.Cells != nil {
			m.Cells = m.Cells.Union(l.Cells.Bounds())
		}
	}
	if err := d.applyClasses(m); err != nil {
		return nil, err
	}
	return m, d.decodePictures()
}

// warn notes a fault that the map can be used with.
func (d document) warn(place string, err error) {
	if len(d.warnings) < maxWarnings {
		d.warnings = append(d.warnings, fmt.Errorf("tiled: %s: %s: %w", d.name, place, err))
	}
}
