package main

import (
	"fmt"
	"image"
	"strings"
)

// clip is an animation, which is a tag of its sheet.
type clip struct {
	name    string
	each    int // milliseconds
	frames  []picture
	once    bool
	event   string // raised by frame number eventAt
	eventAt int
}

// sheet is what Aseprite would export for a sprite of one size with those clips.
type sheet struct {
	size   image.Point
	onFeet bool // the pictures stand on the pivot, and are not centred on it
	clips  []clip
}

// export packs the trimmed frames in rows, and describes them in Aseprite's JSON.
func (s sheet) export(name string) (picture, string) {
	const width, underFeet = 576, 3
	pivot := s.size.Div(2)
	if s.onFeet {
		pivot.Y = s.size.Y - underFeet
	}
	var frames, tags, cels []string
	pic, used, at := blank(width, 1024), image.Rectangle{}, image.Point{}
	for _, c := range s.clips {
		repeat := ""
		if c.once {
			repeat = `, "repeat": "1"`
		}
		tags = append(tags, fmt.Sprintf(`{"name": %q, "from": %d, "to": %d, "direction": "forward"%s}`, c.name, len(frames), len(frames)+len(c.frames)-1, repeat))
		if c.event != "" {
			cels = append(cels, fmt.Sprintf(`{"frame": %d, "data": %q}`, len(frames)+c.eventAt, c.event))
		}
		for _, f := range c.frames {
			size := f.Rect.Size()
			if at.X+size.X > width {
				at = image.Pt(0, used.Max.Y)
			}
			place := s.size.Sub(size).Div(2)
			if s.onFeet {
				place.Y = s.size.Y - size.Y
			}
			frames = append(frames, fmt.Sprintf(
				`{"filename": "%s %d.aseprite", "frame": %s, "rotated": false, "trimmed": %t, "spriteSourceSize": %s, "sourceSize": {"w": %d, "h": %d}, "duration": %d}`,
				name, len(frames), box(at, size), size != s.size, box(place, size), s.size.X, s.size.Y, c.each))
			stamp(pic, f, at.X, at.Y)
			used, at.X = used.Union(f.Rect.Add(at)), at.X+size.X
		}
	}
	return stamp(blank(used.Max.X, used.Max.Y), pic, 0, 0), fmt.Sprintf(`{"frames": [
  %s
 ],
 "meta": {
  "image": "%s.png", "format": "RGBA8888", "size": {"w": %d, "h": %d}, "scale": "1",
  "frameTags": [
   %s
  ],
  "layers": [{"name": "Layer", "opacity": 255, "blendMode": "normal", "cels": [%s]}],
  "slices": [{"name": "pivot", "color": "#0000ffff", "keys": [{"frame": 0, "bounds": %s, "pivot": {"x": %d, "y": %d}}]}]
 }
}
`, strings.Join(frames, ",\n  "), name, used.Max.X, used.Max.Y, strings.Join(tags, ",\n   "), strings.Join(cels, ", "), box(image.Point{}, s.size), pivot.X, pivot.Y)
}

func box(at, size image.Point) string {
	return fmt.Sprintf(`{"x": %d, "y": %d, "w": %d, "h": %d}`, at.X, at.Y, size.X, size.Y)
}
