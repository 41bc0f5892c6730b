package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing/fstest"

	"github.com/hosanna-go/hosanna/modules/hs2d/atlas"
)

func atlasCases() []benchCase {
	return []benchCase{scaling("atlas/load", 200, 15, atlasWorkload)}
}

// atlasWorkload loads an Aseprite sheet of trimmed frames, with a tag for each ten of them.
func atlasWorkload(size int) (workload, error) {
	const side, columns = 24, 20
	var frames, tags []string
	for i := range size {
		frames = append(frames, fmt.Sprintf(`"hero %d.aseprite": {"frame": {"x": %d, "y": %d, "w": 24, "h": 24}, "duration": %d,
			"spriteSourceSize": {"x": 4, "y": 6, "w": 24, "h": 24}, "sourceSize": {"w": 32, "h": 32}}`, i, i%columns*side, i/columns*side, 50+i%7))
		if i%10 == 0 {
			tags = append(tags, fmt.Sprintf(`{"name": "tag%d", "from": %d, "to": %d, "direction": "pingpong"}`, i, i, i+9))
		}
	}
	var picture bytes.Buffer
	err := png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, columns*side, size/columns*side)))
	files := fstest.MapFS{
		"hero.png":  {Data: picture.Bytes()},
		"hero.json": {Data: fmt.Appendf(nil, `{"frames": {%s}, "meta": {"frameTags": [%s]}}`, strings.Join(frames, ","), strings.Join(tags, ","))},
	}
	var loaded *atlas.Atlas
	var failure error
	return workload{
		run: func() { loaded, failure = atlas.Load(files, "hero.json") },
		check: func() error {
			return errors.Join(failure, same("frames", len(loaded.Frames()), size), same("animations", len(loaded.Animations()), size/10))
		},
	}, err
}
