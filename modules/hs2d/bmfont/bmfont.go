// Package bmfont loads bitmap fonts in the format of AngelCode's BMFont, which
// Hiero, Glyph Designer and many other tools write too. It reads the text, XML
// and binary forms, with any number of pages and with kerning.
//
// Characters' ids are taken as Unicode. Distance fields are not supported.
package bmfont

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"
	"unicode"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// Load returns the font that a .fnt file describes, with the pictures that it
// names. It suits [asset.Load]. A failure is an [fs.PathError].
func Load(fsys fs.FS, name string) (*text.Font, error) {
	data, err := asset.Bytes(fsys, name)
	if err != nil {
		return nil, err
	}
	font, err := load(data, func(file string) (image.Image, error) {
		return asset.Decode(fsys, path.Join(path.Dir(name), strings.ReplaceAll(file, `\`, "/")))
	})
	if err != nil {
		return nil, &fs.PathError{Op: "load", Path: name, Err: err}
	}
	return font, nil
}

func load(data []byte, picture func(file string) (image.Image, error)) (*text.Font, error) {
	tags, err := parse(data)
	if err != nil {
		return nil, err
	}
	b := builder{picture: picture, pages: map[int]*page{}, sheet: text.Sheet{Glyphs: map[rune]text.SheetGlyph{}, Kerning: map[[2]rune]int{}}}
	for _, characters := range [...]bool{false, true} { // they need the pages, wherever those are listed
		for _, t := range tags {
			if (t.name == "char") != characters {
				continue
			}
			if err := b.add(&t); err != nil || t.err != nil {
				return nil, fmt.Errorf("%s: %s: %w", t.place, t.name, errors.Join(t.err, err))
			}
		}
	}
	if !b.common || len(b.sheet.Glyphs) == 0 {
		return nil, errors.New(`not a BMFont file in text, XML or binary form: it needs a "common" tag and a "char" tag`)
	}
	return text.NewSheet(b.sheet)
}

type builder struct {
	picture func(file string) (image.Image, error)
	pages   map[int]*page
	pixels  int // of all pages
	sheet   text.Sheet

	common, packed bool
}

func (b *builder) add(t *tag) error {
	switch t.name {
	case "common":
		b.common, b.packed = true, t.optional("packed") != 0
		b.sheet.LineHeight = t.number("lineHeight")
		if b.sheet.Baseline = b.sheet.LineHeight; t.values["base"] != "" {
			b.sheet.Baseline = t.number("base")
		}
	case "page":
		picture, err := b.picture(t.values["file"])
		if err != nil {
			return err
		}
		if b.pixels += picture.Bounds().Dx() * picture.Bounds().Dy(); b.pixels > asset.MaxPixels {
			return fmt.Errorf("the pages have more than %d pixels together", asset.MaxPixels)
		}
		b.pages[t.optional("id")] = newPage(picture)
	case "char":
		return b.addChar(t)
	case "kerning":
		b.sheet.Kerning[[2]rune{rune(t.number("first")), rune(t.number("second"))}] = t.number("amount")
	case "distanceField":
		return errors.New("distance fields are not supported; export plain glyphs")
	}
	return nil
}

func (b *builder) addChar(t *tag) error {
	id, corner, size := t.number("id"), image.Pt(t.number("x"), t.number("y")), image.Pt(t.number("width"), t.number("height"))
	g := text.SheetGlyph{Offset: image.Pt(t.optional("xoffset"), t.optional("yoffset")), Advance: t.number("xadvance")}
	switch {
	case t.err != nil:
		return nil
	case id < -1 || id > unicode.MaxRune:
		return fmt.Errorf("id is %d, which is no character", id)
	case size.X < 0 || size.Y < 0:
		return fmt.Errorf("the size is %d×%d", size.X, size.Y)
	case id <= 0: // the stand-in: -1 from BMFont, and 0 from Hiero
		if _, has := b.sheet.Glyphs[unicode.ReplacementChar]; has || size.X*size.Y == 0 {
			return nil
		}
		id = unicode.ReplacementChar
	}
	if size.X > 0 && size.Y > 0 {
		p := b.pages[t.optional("page")]
		if p == nil {
			return fmt.Errorf("there is no page %d", t.optional("page"))
		}
		// Tools let a glyph's padding hang over the edge of the page.
		whole := image.Rectangle{corner, corner.Add(size)}
		if g.Src = whole.Intersect(p.picture.Bounds()); g.Src.Empty() && id != ' ' {
			return fmt.Errorf("%v is outside the page, which is %v", whole, p.picture.Bounds())
		} else if !g.Src.Empty() {
			g.Offset = g.Offset.Add(g.Src.Min.Sub(corner))
		}
		if g.Picture = p.glyphs(); b.packed {
			g.Picture = p.channel(t.optional("chnl"))
		}
	}
	b.sheet.Glyphs[rune(id)] = g
	return nil
}
