package gif

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	stdgif "image/gif"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
)

func picture(size image.Point, at func(x, y int) color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		img.SetRGBA(i%size.X, i/size.X, at(i%size.X, i/size.X))
	}
	return img
}

// roundTrip returns what a viewer shows of frames that are gap apart.
func roundTrip(t *testing.T, gap time.Duration, frames ...*image.RGBA) (shown []*image.RGBA, file *stdgif.GIF) {
	t.Helper()
	var data bytes.Buffer
	w := NewWriter(&data, frames[0].Rect.Max)
	for i, frame := range frames {
		if at := time.Duration(i) * gap; w.Wants(at) {
			require.NoError(t, w.Add(frame, at))
		}
	}
	require.NoError(t, w.Close(time.Duration(len(frames))*gap))
	file, err := stdgif.DecodeAll(&data)
	require.NoError(t, err)
	canvas := image.NewRGBA(frames[0].Rect)
	for _, part := range file.Image {
		draw.Draw(canvas, part.Rect, part, part.Rect.Min, draw.Over)
		shown = append(shown, picture(canvas.Rect.Max, canvas.RGBAAt))
	}
	return shown, file
}

func dot(at int) *image.RGBA {
	return picture(image.Pt(40, 30), func(x, y int) color.RGBA {
		if y*40+x == at {
			return color.RGBA{R: 0xff, A: 0xff}
		}
		return color.RGBA{B: uint8(x), A: 0xff}
	})
}

func TestUpTo255ColoursAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var frames []*image.RGBA
	for _, colors := range []int{1, 2, 3, 4, 17, 128, 255} {
		frames = append(frames, picture(image.Pt(70, 50), func(int, int) color.RGBA {
			n := random.IntN(colors)
			return color.RGBA{R: uint8(n), G: uint8(n * 7), B: uint8(colors), A: 0xff}
		}))
	}
	shown, file := roundTrip(t, time.Second, frames...)
	assert.Equal(t, frames, shown)
	assert.Zero(t, file.LoopCount, "for ever")
}

func TestRicherPicturesStayClose(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		worst float64
		at    func(x, y int) color.RGBA
	}{
		"gradient": {4.5, func(x, y int) color.RGBA { return color.RGBA{uint8(x), uint8(y), 40, 0xff} }},
		"noise": {13, func(int, int) color.RGBA {
			n := random.Uint32()
			return color.RGBA{uint8(n), uint8(n >> 8), uint8(n >> 16), 0xff}
		}},
	} {
		frame := picture(image.Pt(256, 256), c.at)
		shown, _ := roundTrip(t, time.Second, frame)
		squares := 0.0
		for i, want := range frame.Pix {
			squares += math.Pow(float64(want)-float64(shown[0].Pix[i]), 2)
		}
		assert.Less(t, math.Sqrt(squares/(3*256*256)), c.worst, name)
	}
}

func TestDelaysAddUpToTheTimePlayed(t *testing.T) {
	var frames []*image.RGBA
	for i := range 720 {
		frames = append(frames, dot(i))
	}
	for rate, pictures := range map[int]int{10: 720, 30: 720, 60: 360, 144: 144} {
		_, file := roundTrip(t, time.Second/time.Duration(rate), frames...)
		total := 0
		for _, delay := range file.Delay {
			require.GreaterOrEqual(t, delay, 2)
			total += delay
		}
		assert.Equal(t, 720*100/rate, total, "%d FPS", rate)
		assert.Len(t, file.Image, pictures, "%d FPS", rate)
	}
}

func TestOnlyChangesAreStored(t *testing.T) {
	shown, file := roundTrip(t, time.Second, dot(45), dot(45), dot(45), dot(87))
	assert.Equal(t, []*image.RGBA{dot(45), dot(87)}, shown)
	assert.Equal(t, []int{300, 100}, file.Delay)
	assert.Equal(t, image.Rect(5, 1, 8, 3), file.Image[1].Rect)
}

func TestAPictureCanOutlastTheLongestDelay(t *testing.T) {
	_, file := roundTrip(t, 1000*time.Second, dot(0))
	assert.Equal(t, []int{65535, 34465}, file.Delay)
}

func TestALongAnimationTakesNoMoreMemory(t *testing.T) {
	frames := []*image.RGBA{dot(0), dot(1199)}
	w, at := NewWriter(io.Discard, frames[0].Rect.Max), time.Duration(0)
	var err error
	allocations := alloctest.Count(func() {
		for i := 0; i < 200 && err == nil; i++ {
			at += time.Second
			err = w.Add(frames[i%2], at)
		}
	})
	require.NoError(t, err)
	assert.Less(t, allocations, 10, "Go may build a cache for a type assertion in lzw, but no frame may allocate")
}

func TestAFailedWriteIsReported(t *testing.T) {
	reader, writer := io.Pipe()
	reader.CloseWithError(os.ErrPermission)
	w := NewWriter(writer, image.Pt(40, 30))
	require.NoError(t, w.Add(dot(0), 0))
	assert.ErrorIs(t, w.Close(time.Second), os.ErrPermission)
}
