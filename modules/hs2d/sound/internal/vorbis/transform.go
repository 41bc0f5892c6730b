package vorbis

import (
	"math"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// transform is the inverse MDCT for one size of block, by way of a Fourier
// transform a quarter as long. Vectors stand for complex numbers.
type transform struct {
	size                 int
	before, roots, after []geom.Vec
	slope                []float32 // the rising half of the window
}

func newTransform(size int) transform {
	t, half := transform{size: size}, float64(size/2)
	for i := range size / 4 {
		k := float64(i)
		t.before = append(t.before, geom.Polar(-math.Pi*(k+0.25)/half, 1))
		t.roots = append(t.roots, geom.Polar(-4*math.Pi*k/half, 1))
		t.after = append(t.after, geom.Polar(-math.Pi*k/half, 1))
	}
	for i := range size / 2 {
		sin := geom.Sin((float64(i) + 0.5) / half * math.Pi / 2)
		t.slope = append(t.slope, float32(geom.Sin(math.Pi/2*sin*sin)))
	}
	return t
}

func times(a, b geom.Vec) geom.Vec {
	return geom.V(float64(a.X*b.X)-float64(a.Y*b.Y), float64(a.X*b.Y)+float64(a.Y*b.X))
}

// invert fills block from a spectrum half as long, which it overwrites.
func (t *transform) invert(block, spectrum []float32, work []geom.Vec) {
	m, n := t.size/2, t.size/4
	for k := range n {
		pair := geom.V(float64(spectrum[2*k]), float64(spectrum[m-1-2*k]))
		work[bits.Reverse32(uint32(k))>>(32-widthOf(n-1))] = times(pair, t.before[k])
	}
	for span, stride := 1, n/2; span < n; span, stride = 2*span, stride/2 {
		for start := 0; start < n; start += 2 * span {
			low, high := work[start:][:span], work[start+span:][:span]
			for i, a := range low {
				b := times(high[i], t.roots[i*stride])
				low[i], high[i] = a.Add(b), a.Sub(b)
			}
		}
	}
	for k := range n {
		c := times(work[k], t.after[k])
		spectrum[2*k], spectrum[m-1-2*k] = float32(c.X), float32(-c.Y)
	}
	// That was a DCT-IV. Its symmetries unfold it into the block.
	for i := range n {
		block[i], block[m-1-i] = spectrum[n+i], -spectrum[n+i]
		block[3*n+i], block[3*n-1-i] = -spectrum[i], -spectrum[i]
	}
}

// taper applies a window to half of a block, with the slope in its middle.
func taper(half, slope []float32, rising bool) {
	margin := (len(half) - len(slope)) / 2
	if rising {
		clear(half[:margin])
	} else {
		clear(half[len(half)-margin:])
	}
	for i, gain := range slope {
		if !rising {
			i = len(slope) - 1 - i
		}
		half[margin+i] *= gain
	}
}
