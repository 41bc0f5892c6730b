package sprite

import (
	"errors"
	"fmt"
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Grid says how an image is cut into frames, in pixels.
type Grid struct {
	Width, Height int // of one frame
	Margin        int // around all the frames
	Spacing       int // between two frames

	// Pivot is the pivot of every frame, such as new(geom.V(16, 32)) for a character's
	// feet. Nil means the centre.
	Pivot *geom.Vec
}

// MaxSheetFrames is the most frames that a sheet can have.
const MaxSheetFrames = 1 << 20

// Sheet is an image cut into frames, numbered from 0 along each row in turn.
type Sheet struct{ frames []Frame }

// NewSheet cuts img into as many whole frames as fit.
func NewSheet(img gfx.Image, grid Grid) (*Sheet, error) {
	if img == nil {
		return nil, errors.New("sprite: the sheet's image is nil")
	}
	size := img.Bounds().Size()
	if min(grid.Margin, grid.Spacing) < 0 || max(grid.Margin, grid.Spacing) > gfx.MaxSize {
		return nil, fmt.Errorf("sprite: Grid.Margin is %d and Grid.Spacing is %d; each must be from 0 to %d",
			grid.Margin, grid.Spacing, gfx.MaxSize)
	}
	room := size.Sub(image.Pt(grid.Margin, grid.Margin))
	if grid.Width < 1 || grid.Height < 1 || grid.Width > room.X || grid.Height > room.Y {
		return nil, fmt.Errorf("sprite: Grid.Width×Height is %d×%d; it must be from 1×1 to %d×%d to fit the image",
			grid.Width, grid.Height, room.X, room.Y)
	}
	stride := image.Pt(grid.Width+grid.Spacing, grid.Height+grid.Spacing)
	columns, rows := (room.X+grid.Spacing)/stride.X, (room.Y+grid.Spacing)/stride.Y
	if columns*rows > MaxSheetFrames {
		return nil, fmt.Errorf("sprite: the grid makes %d frames; a sheet can have at most %d", columns*rows, MaxSheetFrames)
	}
	s := &Sheet{frames: make([]Frame, columns*rows)}
	for i := range s.frames {
		x, y := grid.Margin+i%columns*stride.X, grid.Margin+i/columns*stride.Y
		s.frames[i] = *NewFrame(img, image.Rect(x, y, x+grid.Width, y+grid.Height))
		if grid.Pivot != nil {
			s.frames[i].Pivot = *grid.Pivot
		}
	}
	return s, nil
}

// Len returns the number of frames.
func (s *Sheet) Len() int {
	if s == nil {
		return 0
	}
	return len(s.frames)
}

// Frame returns frame i. Like a slice, it panics if i is out of range. The nil sheet of a
// failed load gives nil, so that the loader's error can be checked afterwards.
func (s *Sheet) Frame(i int) *Frame {
	if s == nil {
		return nil
	}
	return &s.frames[i]
}

// Frames returns all the frames in a new slice, to cut for a particle effect or
// an animation.
func (s *Sheet) Frames() []*Frame {
	frames := make([]*Frame, s.Len())
	for i := range frames {
		frames[i] = &s.frames[i]
	}
	return frames
}
