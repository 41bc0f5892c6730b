package picture

import (
	"image"
	"image/color"
	"math/rand/v2"
)

// Sprite is the opaque pixels of a picture, placed about their middle. They are
// shuffled, so that the first few are a fair sample.
type Sprite []pixel

type pixel struct {
	at    image.Point
	color color.RGBA
}

// Sprites cuts a sheet of one row wherever a column has no opaque pixel.
func Sprites(sheet *image.RGBA) (sprites []Sprite) {
	var sprite Sprite
	for x := range sheet.Rect.Dx() + 1 {
		before := len(sprite)
		for y := range sheet.Rect.Dy() {
			if c := sheet.RGBAAt(x, y); c.A == 0xff {
				sprite = append(sprite, pixel{image.Pt(x, y), c})
			}
		}
		if len(sprite) == before && before > 0 {
			rand.New(rand.NewPCG(1, 2)).Shuffle(len(sprite), func(i, j int) { sprite[i], sprite[j] = sprite[j], sprite[i] })
			sprites, sprite = append(sprites, sprite.centred()), nil
		}
	}
	return sprites
}

func (s Sprite) centred() Sprite {
	var bounds image.Rectangle
	for _, p := range s {
		bounds = bounds.Union(image.Rectangle{p.at, p.at.Add(image.Pt(1, 1))})
	}
	middle := bounds.Min.Add(bounds.Size().Div(2))
	return s.moved(func(at image.Point) image.Point { return at.Sub(middle) })
}

func (s Sprite) moved(to func(image.Point) image.Point) Sprite {
	moved := make(Sprite, len(s))
	for i, p := range s {
		moved[i] = pixel{to(p.at), p.color}
	}
	return moved
}

// Upright turns a sprite that points right so that it points up.
func (s Sprite) Upright() Sprite {
	return s.moved(func(at image.Point) image.Point { return image.Pt(at.Y, -at.X) })
}

// Find returns the middle of the highest place where one of the sprites shows,
// with every channel within tolerance. A fifth of it may be covered.
func Find(screen *image.RGBA, tolerance uint8, sprites ...Sprite) (at image.Point, found bool) {
	for at.Y = screen.Rect.Min.Y; at.Y < screen.Rect.Max.Y; at.Y++ {
		for at.X = screen.Rect.Min.X; at.X < screen.Rect.Max.X; at.X++ {
			for _, s := range sprites {
				if s.shows(screen, at, tolerance) {
					return at, true
				}
			}
		}
	}
	return image.Point{}, false
}

func (s Sprite) shows(screen *image.RGBA, at image.Point, tolerance uint8) bool {
	const glance = 8 // misses that a place may have beyond its share so far
	misses := 0
	for i, p := range s {
		if on := at.Add(p.at); !on.In(screen.Rect) || !Near(screen.RGBAAt(on.X, on.Y), p.color, tolerance) {
			if misses++; misses > glance+i/5 {
				return false
			}
		}
	}
	return misses <= len(s)/5
}
