package window

import "image"

// packer finds room for rectangles on shelves, each as high as its first.
type packer struct {
	size    image.Point
	shelves []image.Rectangle // the part of each that is still free
	bottom  int
}

// add returns the top-left corner of a free place, and false if there is none.
func (p *packer) add(size image.Point) (image.Point, bool) {
	for i := range p.shelves {
		free := &p.shelves[i]
		if size.X <= free.Dx() && size.Y <= free.Dy() && 2*size.Y > free.Dy() {
			at := free.Min
			free.Min.X += size.X
			return at, true
		}
	}
	at := image.Pt(0, p.bottom)
	if size.X > p.size.X || at.Y+size.Y > p.size.Y {
		return image.Point{}, false
	}
	p.bottom += size.Y
	p.shelves = append(p.shelves, image.Rect(size.X, at.Y, p.size.X, p.bottom))
	return at, true
}
