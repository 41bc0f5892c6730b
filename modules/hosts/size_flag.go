package hosts

import (
	"errors"
	"image"
	"strconv"
	"strings"
)

// sizeFlag is a flag.Value that is written as 1920x1080.
type sizeFlag struct{ size *image.Point }

func (f sizeFlag) String() string {
	if f.size == nil || *f.size == (image.Point{}) {
		return ""
	}
	return strconv.Itoa(f.size.X) + "x" + strconv.Itoa(f.size.Y)
}

func (f sizeFlag) Set(text string) error {
	across, down, _ := strings.Cut(text, "x")
	width, badWidth := strconv.Atoi(across)
	height, badHeight := strconv.Atoi(down)
	if badWidth != nil || badHeight != nil || width < 1 || height < 1 {
		return errors.New("want a width and a height, as in 1920x1080")
	}
	*f.size = image.Pt(width, height)
	return nil
}
