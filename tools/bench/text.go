package main

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/shape"
)

// textCases time text up to its quads.
func textCases() []benchCase {
	bitmap := func() (*text.Font, error) { return text.Default(), nil }
	outlines := func() (*text.Font, error) { return text.Parse(goregular.TTF, 12) }
	shaped := func() (*text.Font, error) { return shape.Parse(goregular.TTF, 12) }
	return []benchCase{
		scaling("text/bitmap-paragraph", 20, 15, paragraphWorkload(bitmap)),
		scaling("text/truetype-paragraph", 20, 15, paragraphWorkload(outlines)),
		scaling("text/shaped-paragraph", 20, 15, paragraphWorkload(shaped)),
		scaling("text/truetype-labels", 100, 15, labelsWorkload(outlines, false)),
		scaling("text/shaped-labels", 100, 15, labelsWorkload(shaped, false)),
		scaling("text/shaped-counters", 10, 15, labelsWorkload(shaped, true)),
	}
}

// paragraphWorkload wraps and centres some sentences, with markup and a shadow.
func paragraphWorkload(load func() (*text.Font, error)) func(int) (workload, error) {
	return func(sentences int) (workload, error) {
		font, err := load()
		if err != nil {
			return workload{}, err
		}
		var words strings.Builder
		for i := range sentences {
			fmt.Fprintf(&words, "Take lamp %d to the [gold]chapel[/]. ", i)
		}
		screen, style := new(quadCounter), text.Style{Wrap: 1200, Align: text.Center, Markup: true, Shadow: gfx.Black}
		return workload{
			run: func() {
				screen.quads = 0
				font.Draw(screen, words.String(), geom.V(640, 0), style)
			},
			check: func() error { return atLeast("quads", screen.quads, 2*21*sentences) },
		}, font.SetColor("gold", 0xffd700ff)
	}
}

// labelsWorkload draws labels that all differ. If they count, each is new in every frame.
func labelsWorkload(load func() (*text.Font, error), count bool) func(int) (workload, error) {
	return func(labels int) (workload, error) {
		font, err := load()
		screen, first := new(quadCounter), 0
		return workload{
			run: func() {
				if screen.quads = 0; count {
					first = (first + labels) % 900_000
				}
				for i := range labels {
					font.Drawf(screen, geom.V(float64(i%14*85), float64(i/14%50*14)), text.Style{}, "Score %d", 100_000+first+i)
				}
			},
			check: func() error { return errors.Join(err, same("quads", screen.quads, 11*labels)) },
		}, err
	}
}
