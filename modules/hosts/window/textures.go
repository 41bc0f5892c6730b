package window

import (
	"cmp"
	"image"
	"maps"
	"runtime"
	"slices"
	"sync/atomic"
	"unsafe"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const recentBits = 9

// textures keeps the GPU's copies of textures. Small ones share pages, so that
// sprites from different textures still share a draw call.
type textures struct {
	all   map[weak.Pointer[gfx.Texture]]*upload
	pages []*page

	// Weak pointers are slow to make, so the textures of the current frame are
	// also found, and held, by ordinary ones: most of them in recent, which is
	// quicker still than a map.
	frame  map[*gfx.Texture]*upload
	recent [1 << recentBits]struct {
		texture *gfx.Texture
		upload  *upload
	}

	collected    *atomic.Bool // set from the collector's goroutine
	beforeUpload func()
	limit        int // in place of the GPU's, if it is not zero
}

// upload is the copy of one texture.
type upload struct {
	source
	page    *page  // nil while the texture has no place, or is in pieces
	version uint64 // 0 while the texture has no place
}

func (t *textures) init(beforeUpload func()) {
	t.all = map[weak.Pointer[gfx.Texture]]*upload{}
	t.frame = map[*gfx.Texture]*upload{}
	t.collected = new(atomic.Bool)
	t.beforeUpload = beforeUpload
}

// sourceOf returns an up-to-date copy of tex, or nil if it can have none.
func (t *textures) sourceOf(tex *gfx.Texture) *source {
	if tex == nil || tex.Pixels() == nil {
		return nil
	}
	const golden = 0x9e3779b97f4a7c15
	slot := &t.recent[uint64(uintptr(unsafe.Pointer(tex)))*golden>>(64-recentBits)]
	if slot.texture != tex {
		slot.texture, slot.upload = tex, t.find(tex)
	}
	u := slot.upload
	if u.version != tex.Version() {
		t.send(tex, u)
	}
	return &u.source
}

func (t *textures) find(tex *gfx.Texture) *upload {
	if u := t.frame[tex]; u != nil {
		return u
	}
	key := weak.Make(tex)
	u := t.all[key]
	if u == nil {
		u = &upload{source: source{size: tex.Bounds().Max}}
		t.all[key] = u
		runtime.AddCleanup(tex, func(collected *atomic.Bool) { collected.Store(true) }, t.collected)
	}
	t.frame[tex] = u
	return u
}

func (t *textures) send(tex *gfx.Texture, u *upload) {
	t.beforeUpload()
	if u.page == nil && u.pieces == nil {
		t.place(u)
	}
	for i := range u.pieces {
		u.pieces[i].write(tex.Pixels())
	}
	if u.page != nil {
		part := u.texels.RecyclableSubImage(image.Rectangle{Max: u.size}.Add(u.origin))
		part.WritePixels(tex.Pixels().Pix)
		part.Recycle()
	}
	u.version = tex.Version()
}

func (t *textures) place(u *upload) {
	size := u.size
	// The limit is 0 until the game runs.
	switch side, limit := max(size.X, size.Y), cmp.Or(t.limit, ebiten.MaxImageSize(), pageSize); {
	case side > limit:
		u.pieces = cutUp(size, min(limit, pageSize))
		return
	case side <= pageSize/2:
		size = image.Pt(pageSize, pageSize)
		if slices.ContainsFunc(t.pages, func(p *page) bool { return p.shared && p.add(u) }) {
			return
		}
	}
	p := &page{texels: unmanagedImage(size), shared: size != u.size, packer: packer{size: size}}
	p.add(u)
	t.pages = append(t.pages, p)
}

// endFrame lets go of the frame's textures, and frees each page that is more
// than half made of collected ones. Its survivors move when they are next drawn.
func (t *textures) endFrame() {
	clear(t.frame)
	clear(t.recent[:])
	if !t.collected.Swap(false) {
		return
	}
	maps.DeleteFunc(t.all, func(key weak.Pointer[gfx.Texture], u *upload) bool {
		gone := key.Value() == nil
		if gone && u.page != nil {
			u.page.wasted += u.size.X * u.size.Y
		} else if gone {
			for _, p := range u.pieces {
				p.texels.Deallocate()
			}
		}
		return gone
	})
	t.pages = slices.DeleteFunc(t.pages, func(p *page) bool {
		spent := 2*p.wasted > p.used
		if spent {
			p.free()
		}
		return spent
	})
}

// pageSize is the side of a shared page: the most that every WebGL 2 device takes.
const pageSize = 2048

// page is one image on the GPU, with one large texture or many small ones.
type page struct {
	texels       *ebiten.Image
	shared       bool
	packer       packer
	uploads      []*upload
	used, wasted int // in pixels
}

func (p *page) add(u *upload) bool {
	at, ok := p.packer.add(u.size)
	if ok {
		u.page, u.texels, u.origin = p, p.texels, at
		p.uploads = append(p.uploads, u)
		p.used += u.size.X * u.size.Y
	}
	return ok
}

func (p *page) free() {
	p.texels.Deallocate()
	for _, u := range p.uploads {
		u.page, u.texels, u.version = nil, nil, 0
	}
}
