package tiled

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	_ "golang.org/x/image/webp" // Tiled reads it, on top of what package asset does

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/files"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

type imageKey struct {
	name     string // empty for an embedded image
	colorKey gfx.Color
}

// picture is an image of which only the header has been read. The pixels come
// last, so that a map that is refused costs none of their time and memory.
type picture struct {
	imageKey
	embedded []byte
	bounds   image.Rectangle
	texture  *gfx.Texture // empty until decodePictures
}

// picture returns the image that n names or holds. There may be none.
func (d document) picture(n *node) (_ *picture, err error) {
	f := fields{node: n}
	key := imageKey{d.resolve(f.get("source")), f.color("trans", gfx.Transparent)}
	data := n.child("data")
	if p := d.named[key]; p != nil || f.err != nil || key.name == "" && data == nil {
		return p, f.err
	}
	p := &picture{imageKey: key, texture: new(gfx.Texture)}
	if p.bounds.Max, err = d.measure(p, data); err == nil {
		err = d.pixels.spend(int64(p.bounds.Dx() * p.bounds.Dy()))
	}
	if err != nil {
		return nil, p.failure(err)
	}
	if d.pictures = append(d.pictures, p); key.name != "" {
		d.named[key] = p
	}
	return p, nil
}

func (l *loader) measure(p *picture, data *node) (_ image.Point, err error) {
	if p.name == "" {
		if p.embedded, err = decodeBase64(data.text); err != nil {
			return image.Point{}, err
		}
		return asset.Measure(bytes.NewReader(p.embedded))
	}
	l.files = append(l.files, p.name)
	file, err := l.fsys.Open(p.name)
	if err != nil {
		return image.Point{}, err
	}
	defer file.Close()
	return asset.Measure(file)
}

func (p *picture) failure(err error) error {
	if p.name == "" {
		return fmt.Errorf("embedded image: %w", err)
	}
	return fmt.Errorf("image %s: %w", p.name, files.Cause(err))
}

func (l *loader) decodePictures() error {
	for _, p := range l.pictures {
		if err := l.decode(p); err != nil {
			return p.failure(err)
		}
	}
	return nil
}

func (l *loader) decode(p *picture) (err error) {
	data := p.embedded
	if p.name != "" {
		if data, err = asset.Bytes(l.fsys, p.name); err != nil {
			return err
		}
	}
	img, err := asset.DecodeAsStored(data)
	if err != nil {
		return err
	}
	if p.colorKey != gfx.Transparent {
		img = without(img, p.colorKey.Premultiplied())
	}
	if img.Bounds() != p.bounds {
		return fmt.Errorf("its pixels cover %v, but its header gave %v", img.Bounds(), p.bounds)
	}
	texture, err := gfx.NewTexture(img)
	if err == nil {
		*p.texture = *texture
	}
	return err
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
