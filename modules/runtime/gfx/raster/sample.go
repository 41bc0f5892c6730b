package raster

// Positions in an image are fixed-point numbers of texels. So many fraction
// bits keep the error of stepping across the scratch buffer below tieBreak.
const (
	fractionBits = 40
	weightBits   = 8 // of the fraction, weigh the texels of the linear filter
	oneTexel     = 1 << fractionBits
)

// span is a part of a row of the screen: where its first pixel falls in an image,
// and how many it has.
type span struct {
	u, v  int64
	width int
}

func (s *span) set(u, v int64, width int) { s.u, s.v, s.width = u, v, width }

// walk is screen pixels to look up in an image, and how far each step across the
// screen moves in it. Positions beyond the source rectangle take its edge. The
// assembly reads this struct.
type walk struct {
	out, spare []pixel // spare is for the assembly's own use
	src        *pixel  // the first of the source rectangle
	srcStride  int
	maxU, maxV int32 // the last column and row of the source rectangle
	columns    int32 // from its first to the end of the image
	linear     bool
	dudx, dvdx int64
	dudy, dvdy int64

	// Either spans, whose texels follow each other in out with no gap,
	spans []span
	// or a box, whose width in out is a multiple of maxVector.
	u, v              int64
	outStride, height int
}

// samplePortable defines the pixels that the assembly must match.
func samplePortable(w *walk) {
	out := w.out
	for _, s := range w.spans {
		switch row := out[:s.width]; {
		case w.linear:
			w.linearRow(row, s.u, s.v)
		case w.dvdx == 0:
			w.levelRow(row, s.u, s.v)
		default:
			w.nearestRow(row, s.u, s.v)
		}
		out = out[s.width:]
	}
}

func texel(position int64, last int32) int {
	return int(max(0, min(int32(position>>fractionBits), last)))
}

func weight(position int64) uint64 { return uint64(uint8(position >> (fractionBits - weightBits))) }

// levelRow is nearestRow for a walk that stays on one row of the image.
func (w *walk) levelRow(out []pixel, u, v int64) {
	row, maxU, dudx := w.src.after(texel(v, w.maxV)*w.srcStride), w.maxU, w.dudx
	for i := range out {
		out[i] = *row.after(texel(u, maxU))
		u += dudx
	}
}

func (w *walk) nearestRow(out []pixel, u, v int64) {
	for i := range out {
		out[i] = *w.src.after(texel(v, w.maxV)*w.srcStride + texel(u, w.maxU))
		u, v = u+w.dudx, v+w.dvdx
	}
}

func (w *walk) linearRow(out []pixel, u, v int64) {
	for i := range out {
		left, right := texel(u, w.maxU), texel(u+oneTexel, w.maxU)
		top, bottom := texel(v, w.maxV)*w.srcStride, texel(v+oneTexel, w.maxV)*w.srcStride
		upper := mix(spread(w.src.after(top+left).get()), spread(w.src.after(top+right).get()), weight(u))
		lower := mix(spread(w.src.after(bottom+left).get()), spread(w.src.after(bottom+right).get()), weight(u))
		out[i].set(pack(mix(upper, lower, weight(v))))
		u, v = u+w.dudx, v+w.dvdx
	}
}
