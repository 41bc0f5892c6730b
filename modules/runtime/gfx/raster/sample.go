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
	for i, s := range w.spans {
		switch row := out[:s.width]; {
		case w.linear:
			w.linearRow(row, s.u, s.v)
		case w.dvdx != 0:
			w.nearestRow(row, s.u, s.v)
		case i > 0 && s.repeats(w.spans[i-1]):
			copy(row, w.out[len(w.out)-len(out)-s.width:])
		default:
			w.levelRow(row, s.u, s.v)
		}
		out = out[s.width:]
	}
}

// repeats reports whether a level span has the same nearest texels as another, as
// the rows of an enlarged image do.
func (s span) repeats(other span) bool {
	return s.u == other.u && s.width == other.width && s.v>>fractionBits == other.v>>fractionBits
}

func texel(position int64, last int32) int {
	return int(max(0, min(int32(position>>fractionBits), last)))
}

func weight(position int64) uint64 { return uint64(uint8(position >> (fractionBits - weightBits))) }

// levelRow is nearestRow for a walk that stays on one row of the image.
func (w *walk) levelRow(out []pixel, u, v int64) {
	row, maxU, dudx := w.src.after(texel(v, w.maxV)*w.srcStride), w.maxU, w.dudx
	for i := range out {
		out[i].set(row.after(texel(u, maxU)).get())
		u += dudx
	}
}

func (w *walk) nearestRow(out []pixel, u, v int64) {
	for i := range out {
		out[i].set(w.src.after(texel(v, w.maxV)*w.srcStride + texel(u, w.maxU)).get())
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
