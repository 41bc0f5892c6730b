package atlas

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// pageSize is the side of a new texture, unless one picture needs more. Any GPU takes it.
const pageSize = 4096

// picture is records drawn over each other, upright.
type picture struct {
	parts  []*record
	bounds image.Rectangle // in the untrimmed picture

	texture *gfx.Texture
	src     image.Rectangle
}

// gallery gives each distinct picture a place on a texture.
type gallery struct {
	pictures []*picture
	known    map[string]*picture
	altered  bool // some picture is not on its page as it is
}

// add returns the picture of some parts, or nil if there are none.
func (g *gallery) add(parts []*record) *picture {
	var key []byte
	var bounds image.Rectangle
	for _, r := range parts {
		// A trimmed edge keeps one clear pixel, for a linear filter to fade into.
		bounds = bounds.Union(r.kept).Union(r.kept.Inset(-1).Intersect(image.Rectangle{Max: r.size}))
	}
	for _, r := range parts {
		if key = append(key, byte(r.page.number), 0); r.rotated {
			key[len(key)-1] = 1
		}
		for _, p := range [...]image.Point{r.src.Min, r.src.Max, r.kept.Min, r.size} {
			key = binary.AppendVarint(binary.AppendVarint(key, int64(p.X)), int64(p.Y))
		}
		g.altered = g.altered || r.rotated || r.kept != bounds || len(parts) > 1
	}
	if g.known[string(key)] == nil && !bounds.Empty() {
		p := &picture{parts: parts, bounds: bounds}
		g.known[string(key)], g.pictures = p, append(g.pictures, p)
	}
	return g.known[string(key)]
}

// hang gives the pictures their textures.
func (g *gallery) hang() error {
	area, side := 0.0, 0
	for _, p := range g.pictures {
		p.texture, p.src = p.parts[0].page.Texture, p.parts[0].src
		area += float64(float64(p.bounds.Dx()*len(p.parts)) * float64(p.bounds.Dy()))
		side = max(side, p.bounds.Dx(), p.bounds.Dy())
	}
	if !g.altered {
		return nil
	}
	if area > maxPixels || side > gfx.MaxSize {
		return fmt.Errorf("the frames have more than the limit of %d pixels in all, or %d a side", maxPixels, gfx.MaxSize)
	}
	slices.SortStableFunc(g.pictures, func(a, b *picture) int { return b.bounds.Dy() - a.bounds.Dy() })
	room := image.Pt(max(side, min(int(math.Sqrt(area))+side, pageSize)), max(side, pageSize))
	for waiting := g.pictures; len(waiting) > 0; {
		placed, used := shelve(waiting, room)
		sheet := image.NewRGBA(used)
		for _, p := range placed {
			p.paint(sheet)
		}
		texture, err := gfx.NewTexture(sheet)
		if err != nil {
			return err
		}
		for _, p := range placed {
			p.texture = texture
		}
		waiting = waiting[len(placed):]
	}
	return nil
}

// shelve puts pictures, which are sorted from the tallest, in rows for as long as there is room.
func shelve(pictures []*picture, room image.Point) (placed []*picture, used image.Rectangle) {
	var at image.Point
	for i, p := range pictures {
		if at.X+p.bounds.Dx() > room.X {
			at = image.Pt(0, used.Max.Y)
		}
		if p.src = p.bounds.Sub(p.bounds.Min).Add(at); p.src.Max.Y > room.Y {
			return pictures[:i], used
		}
		at.X, used = p.src.Max.X, used.Union(p.src)
	}
	return pictures, used
}

func (p *picture) paint(sheet *image.RGBA) {
	for _, r := range p.parts {
		from, at := r.page.Pixels(), r.src.Min
		if r.rotated {
			upright := image.NewRGBA(image.Rectangle{Max: r.kept.Size()})
			for y := range r.kept.Dy() {
				for x := range r.kept.Dx() {
					upright.SetRGBA(x, y, from.RGBAAt(r.src.Max.X-1-y, r.src.Min.Y+x))
				}
			}
			from, at = upright, image.Point{}
		}
		draw.Draw(sheet, r.kept.Add(p.src.Min.Sub(p.bounds.Min)), from, at, draw.Over)
	}
}

// cut returns the frame that shows a part of the untrimmed picture, with its pivot still to be set.
// Its Pivot is at that picture's top-left corner. A nil picture is transparent.
func (p *picture) cut(part image.Rectangle) *sprite.Frame {
	f := &sprite.Frame{}
	kept := image.Rectangle{Min: part.Min, Max: part.Min}
	if p != nil {
		if f.Image = p.texture; p.bounds.Overlaps(part) {
			kept = p.bounds.Intersect(part)
			f.Src = kept.Add(p.src.Min.Sub(p.bounds.Min))
		}
	}
	if f.Pivot = vec(kept.Min.Mul(-1)); kept != part {
		f.Untrimmed = part.Sub(kept.Min)
	}
	return f
}

// alone returns a frame, untrimmed, on a texture of its own.
func alone(f *sprite.Frame) (*gfx.Texture, error) {
	whole := f.Untrimmed
	if whole.Empty() {
		whole = f.Src.Sub(f.Src.Min)
	}
	if err := gfx.CheckSize(whole.Dx(), whole.Dy()); err != nil {
		return nil, err
	}
	img := image.NewRGBA(whole)
	if texture, ok := f.Image.(*gfx.Texture); ok {
		draw.Draw(img, f.Src.Sub(f.Src.Min), texture.Pixels(), f.Src.Min, draw.Src)
	}
	return gfx.NewTexture(img)
}
