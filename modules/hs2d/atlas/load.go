package atlas

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"path"
	"strings"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const (
	// MaxFrames is the most frames that a sheet can list.
	MaxFrames = 1 << 16

	maxJSONSize = 64 << 20
	maxPages    = 256
	maxPixels   = 4 * asset.MaxPixels // of all the pages
	maxCels     = 1 << 20             // of all the animations of all the layers
)

var errTooMany = fmt.Errorf("the sheet has more than the limit of %d frames", MaxFrames)

// Options supplies what a sheet's file lacks. The zero value loads the file as it is.
type Options struct {
	// Pivot, unless nil, sets every frame's pivot, in pixels from the top-left corner of
	// the untrimmed picture. By default a frame has the pivot in the file, or else its
	// centre.
	Pivot *geom.Vec
	// FrameTime is how long a frame shows if the file gives no duration. It is 100 ms by default.
	FrameTime time.Duration
	// Once names animations that play once, or once there and back, whatever the file says.
	Once []string
	// Events are added to those of the file, which are the user data of Aseprite's cels.
	Events []Event
}

// Event is raised when an animation reaches one of its frames. See [sprite.Sprite.Events].
type Event struct {
	Animation string
	// Index is the frame's position in the animation, counted from 0.
	Index int
	Name  string
}

// Load reads a sheet's JSON file and the images that it names. It suits [asset.Load].
// Every failure is an [fs.PathError] that names the JSON file.
func Load(fsys fs.FS, name string) (*Atlas, error) { return Options{}.Load(fsys, name) }

// Load reads a sheet as the function [Load] does, and applies the options.
func (o Options) Load(fsys fs.FS, name string) (*Atlas, error) {
	data, err := asset.Bytes(fsys, name)
	if err != nil {
		return nil, err
	}
	a, err := o.load(&reader{fsys: fsys, seen: map[string]bool{}, lists: map[string][]string{}}, name, data)
	if err != nil {
		return nil, &fs.PathError{Op: "atlas: load", Path: name, Err: err}
	}
	return a, nil
}

func (o Options) load(r *reader, name string, data []byte) (*Atlas, error) {
	if o.FrameTime != 0 && o.FrameTime < time.Millisecond || o.FrameTime > time.Hour {
		return nil, fmt.Errorf("Options.FrameTime is %v; it must be from 1ms to 1h, or 0", o.FrameTime)
	}
	o.FrameTime = cmp.Or(o.FrameTime, 100*time.Millisecond)
	file, err := r.read(name, data)
	if err != nil {
		return nil, err
	}
	line, err := arrange(r.records, file, r.lists)
	if err != nil {
		return nil, err
	}
	return o.build(&Atlas{file: name, scale: cmp.Or(r.scale, 1)}, line, file)
}

// reader gathers the frames of a file, and of the other files of its multipack.
type reader struct {
	fsys          fs.FS
	seen          map[string]bool
	records       []*record
	lists         map[string][]string // the frames of each animation that is listed by name
	scale         float64
	pages, pixels int
}

func (r *reader) read(name string, data []byte) (*jsonFile, error) {
	r.seen[name] = true
	file, err := parse(data)
	if err != nil {
		return nil, err
	}
	pages := file.Textures
	if len(pages) == 0 {
		pages = []jsonPage{file.Meta.jsonPage}
		pages[0].Frames = file.Frames
	}
	for _, page := range pages {
		if err := r.readPage(name, page); err != nil {
			return nil, err
		}
	}
	maps.Copy(r.lists, file.Animations)
	for _, related := range file.Meta.Related {
		if related = r.locate(name, related); !r.seen[related] {
			if data, err = asset.Bytes(r.fsys, related); err != nil {
				return nil, err
			}
			if _, err = r.read(related, data); err != nil {
				return nil, fmt.Errorf("%s: %w", related, err)
			}
		}
	}
	return file, nil
}

func (r *reader) readPage(name string, page jsonPage) error {
	switch r.pages++; {
	case len(page.Frames) == 0:
		return errors.New(`the file lists no "frames"; it must be the JSON data of Aseprite or TexturePacker`)
	case len(r.records)+len(page.Frames) > MaxFrames:
		return errTooMany
	case r.pages > maxPages:
		return fmt.Errorf("the sheet has more than the limit of %d pages", maxPages)
	case strings.HasPrefix(page.Image, "data:"):
		return errors.New("the image is inside the file; export it as a file of its own")
	case page.Scale < 0:
		return fmt.Errorf("the scale is %v; it must be above 0", page.Scale)
	}
	r.scale = cmp.Or(r.scale, float64(page.Scale))
	picture := r.locate(name, cmp.Or(page.Image, strings.TrimSuffix(path.Base(name), path.Ext(name))+".png"))
	img, err := asset.Decode(r.fsys, picture)
	if err != nil {
		return err
	}
	size := img.Bounds().Size()
	if stated := page.Size.rect().Size(); stated != size && stated != (image.Point{}) {
		return fmt.Errorf("%s is %d×%d, but the file describes an image of %d×%d; export the two together",
			picture, size.X, size.Y, stated.X, stated.Y)
	}
	if r.pixels += size.X * size.Y; r.pixels > maxPixels {
		return fmt.Errorf("the pages have more than the limit of %d pixels", maxPixels)
	}
	source := &sourcePage{number: r.pages}
	if source.Texture, err = gfx.NewTexture(img); err != nil {
		return err
	}
	for i := range page.Frames {
		rec, err := newRecord(&page.Frames[i], source)
		if err != nil {
			return fmt.Errorf("frame %d, %q: %w", i, page.Frames[i].Filename, err)
		}
		r.records = append(r.records, rec)
	}
	return nil
}

// locate finds a file that another refers to. The reference may be a path on the artist's
// machine, so ever shorter ends of it are tried, beside the referrer and then from the root.
func (r *reader) locate(from, reference string) (name string) {
	reference, _, _ = strings.Cut(reference, "?") // TexturePacker can add a query, for browsers' caches
	parts := strings.Split(strings.ReplaceAll(reference, `\`, "/"), "/")
	parts = parts[max(len(parts)-32, 0):]
	for _, dir := range [...]string{path.Dir(from), "."} {
		for i := range parts {
			name = path.Join(dir, path.Join(parts[i:]...))
			if info, err := fs.Stat(r.fsys, name); err == nil && !info.IsDir() {
				return name
			}
		}
	}
	return path.Join(path.Dir(from), parts[len(parts)-1])
}
