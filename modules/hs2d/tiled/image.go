package tiled

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	_ "golang.org/x/image/webp" // Tiled reads it, on top of what package asset does

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

type imageKey struct {
	name     string
	colorKey gfx.Color
}

// image loads the picture that n names or holds. There may be none.
func (d document) image(n *node) (*gfx.Texture, error) {
	f := fields{node: n}
	key := imageKey{d.resolve(f.get("source")), f.color("trans", gfx.Transparent)}
	if texture := d.images[key]; texture != nil || f.err != nil {
		return texture, f.err
	}
	if key.name != "" {
		img, err := asset.Decode(d.fsys, key.name)
		if err == nil {
			d.images[key], err = d.texture(img, key.colorKey)
		}
		if err != nil {
			return nil, fmt.Errorf("image %s: %w", key.name, cause(err))
		}
		return d.images[key], nil
	}
	if data := n.child("data"); data != nil {
		file, err := decodeBase64(data.text)
		if err != nil {
			return nil, fmt.Errorf("embedded image: %w", err)
		}
		img, err := asset.DecodeBytes(file)
		if err != nil {
			return nil, fmt.Errorf("embedded image: %w", err)
		}
		return d.texture(img, key.colorKey)
	}
	return nil, nil
}

func (l *loader) texture(img image.Image, colorKey gfx.Color) (*gfx.Texture, error) {
	size := img.Bounds().Size()
	if err := l.pixels.spend(int64(size.X * size.Y)); err != nil {
		return nil, err
	}
	if colorKey != gfx.Transparent {
		img = without(img, colorKey.Premultiplied())
	}
	return gfx.NewTexture(img)
}

// without returns img with every pixel of one colour made transparent.
func without(img image.Image, key color.RGBA) image.Image {
	out := image.NewRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, out.Rect.Min, draw.Src)
	for i := 0; i < len(out.Pix); i += 4 {
		if pixel := (*[4]uint8)(out.Pix[i:]); *pixel == [4]uint8{key.R, key.G, key.B, key.A} {
			*pixel = [4]uint8{}
		}
	}
	return out
}
