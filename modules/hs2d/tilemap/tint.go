package tilemap

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// paled holds the images that tinted layers are drawn from. Tiled lays a tint
// over an image as if on white paper, so pixels that are partly transparent come
// out paler than in a plain product. An image with no such pixel stands for itself.
type paled map[*gfx.Texture]*gfx.Texture

// addLayer takes in every image that l shows.
func (ps paled) addLayer(source *tiled.Map, l *tiled.Layer) {
	ps.add(l.Image)
	for _, o := range l.Objects {
		ps.addTile(o.Tile)
	}
	if l.Cells != nil {
		for _, gid := range l.Cells.All() {
			ps.addTile(source.Tile(gid))
		}
	}
}

func (ps paled) addTile(t *tiled.Tile) {
	if t != nil {
		looks(t, func(look *tiled.Tile) { ps.add(look.Image) })
	}
}

func (ps paled) add(img *gfx.Texture) {
	if img == nil || ps[img] != nil {
		return
	}
	ps[img] = img
	var out *image.RGBA
	in := img.Pixels().Pix
	for i := 0; i < len(in); i += 4 {
		alpha := int(in[i+3])
		if alpha == 0 || alpha == 0xff {
			continue
		}
		if out == nil {
			out = image.NewRGBA(img.Bounds())
			copy(out.Pix, in)
		}
		for c := i; c < i+3; c++ {
			out.Pix[c] = uint8(((int(in[c])+0xff-alpha)*alpha + 0x7f) / 0xff)
		}
	}
	if out != nil {
		ps[img], _ = gfx.NewTexture(out) // the size is that of a texture
	}
}
