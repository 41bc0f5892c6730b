package atlas

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// sourcePage is one of a sheet's images.
type sourcePage struct {
	*gfx.Texture
	number int
}

// record is one entry of a file's "frames".
type record struct {
	name string
	label

	page     *sourcePage
	src      image.Rectangle // in page
	rotated  bool            // src holds the picture turned a quarter clockwise
	kept     image.Rectangle // what src shows of the untrimmed picture
	size     image.Point     // of that picture
	crop     image.Point     // where that picture was in the original, if TexturePacker cropped it
	pivot    *geom.Vec       // in that picture
	center   image.Rectangle // of its nine slices
	duration time.Duration
}

func newRecord(f *jsonFrame, page *sourcePage) (*record, error) {
	if f.Frame == nil {
		return nil, errors.New(`it has no "frame" rectangle`)
	}
	if f.Triangles != nil { // its rectangle may hold parts of its neighbours
		return nil, errors.New("it is a polygon; set TexturePacker's trim mode to Trim")
	}
	r := &record{name: f.Filename, page: page, src: f.Frame.rect(), rotated: f.Rotated, center: f.Scale9Borders.rect()}
	r.duration = time.Duration(float64(f.Duration) * float64(time.Millisecond))
	if r.duration < 0 || r.duration > time.Hour {
		return nil, fmt.Errorf("its duration is %v; it must be above 0 and at most 1h", r.duration)
	}
	size, stated := r.src.Size(), f.SpriteSourceSize.rect()
	if pad := size.Sub(stated.Size()); !stated.Empty() && pad.X > 0 && pad.X == pad.Y && pad.X%2 == 0 {
		r.src, size = r.src.Inset(pad.X/2), stated.Size() // Aseprite counts its inner padding in "frame"
	}
	if turned := image.Pt(size.Y, size.X); r.rotated && turned == stated.Size() {
		size = turned // some other packers give the size as it is stored
	} else if r.rotated {
		r.src.Max = r.src.Min.Add(turned)
	}
	if size.X < 0 || size.Y < 0 || !r.src.In(page.Bounds()) {
		return nil, fmt.Errorf("its rectangle %v is not within the image, which is %d×%d", r.src, page.Bounds().Dx(), page.Bounds().Dy())
	}
	r.kept, r.size = image.Rectangle{Max: size}, cmp.Or(f.SourceSize.rect().Size(), size.Add(stated.Min))
	if r.size != size {
		r.kept = r.kept.Add(stated.Min)
	} else if r.duration == 0 { // or else the position is that of a cell in Aseprite's split grid
		r.crop = stated.Min
	}
	if err := gfx.CheckSize(r.size.X, r.size.Y); err != nil {
		return nil, fmt.Errorf("its source size: %w", err)
	}
	if fraction := cmp.Or(f.Anchor, f.Pivot); fraction != nil {
		const fine = 64 // hides that the fraction has only six digits
		r.pivot = new(fraction.vec().Mul(vec(r.size)).Scale(fine).Round().Scale(1.0 / fine))
	}
	if b := f.Borders; b != nil {
		r.center = image.Rectangle{Min: image.Pt(int(b.Left), int(b.Top)), Max: r.size.Sub(image.Pt(int(b.Right), int(b.Bottom)))}
	}
	return r, nil
}

// shareCenter keeps the cropped frames of an animation in their places. The originals' size
// is lost, so those that have no pivot get the centre of all the frames together.
func shareCenter(records []*record) {
	if !slices.ContainsFunc(records, func(r *record) bool { return r.crop != image.Point{} }) {
		return
	}
	var all image.Rectangle
	for _, r := range records {
		all = all.Union(image.Rectangle{Max: r.size}.Add(r.crop))
	}
	for _, r := range records {
		r.pivot = cmp.Or(r.pivot, new(geom.FromImage(all.Sub(r.crop)).Center()))
	}
}

func vec(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }
