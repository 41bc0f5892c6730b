//go:build e2e

package game

import (
	"bytes"
	"flag"
	"image"
	"image/draw"
	"image/png"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// To make the manual's picture again:
//
//	go test -tags e2e -run WholeNight ./examples/survivors/game -poster ../../../docs/survivors.png
var posterFile = flag.String("poster", "", "a PNG file for four moments of the autopilot's night")

func TestTheAutopilotLastsAWholeNightAmongThousands(t *testing.T) {
	r := open(t, store.Memory{})
	n, most := r.night, 0
	poster, taken := image.NewRGBA(image.Rect(0, 0, 2*Width, 2*Height)), 0
	playTo := func(moment func() bool) {
		r.RunUntil(4*dawn, func() bool {
			if r.on(r.game.level) {
				most = max(most, n.monsters.Len())
			}
			return moment()
		})
		r.SetDrawing(true)
		r.Run(1)
		r.SetDrawing(false)
		draw.Draw(poster, poster.Rect.Add(image.Pt(taken%2*Width, taken/2*Height)), r.Picture(), image.Point{}, draw.Src)
		taken++
	}
	inView := func() (count int) {
		for range n.monsters.Overlapping(collision.Box(Width, Height), n.level.Camera.Pos) {
			count++
		}
		return count
	}
	r.auto = true
	playTo(func() bool { return r.Elapsed() > time.Second })
	playTo(func() bool { return r.Shows("The chapel bell") })
	playTo(func() bool { return n.Clock > 2*hour && r.on(&r.game.hand) && r.game.hand.age > dealTime })
	playTo(func() bool {
		return n.Clock > kingComes && r.on(r.game.level) && n.fx.marks.Len() > 2 && inView() > 700
	})
	playTo(func() bool { return r.on(r.game.ending) && n.won() }) // it may take more than one try
	assert.Greater(t, most, 2000)

	if *posterFile != "" {
		var file bytes.Buffer
		require.NoError(t, png.Encode(&file, poster))
		require.NoError(t, os.WriteFile(*posterFile, file.Bytes(), 0o666))
	}
}
