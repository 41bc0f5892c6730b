package raster

// Positions in an image are fixed-point numbers of texels. So many fraction
// bits keep the error of stepping across the scratch buffer below tieBreak.
const (
	fractionBits = 40
	weightBits   = 8 // of the fraction, weigh the texels of the linear filter
	oneTexel     = 1 << fractionBits
)

// walk is a block of screen pixels to look up in an image: where its first
// pixel falls and how far each step moves. Positions beyond the source take
// its edge. Strides are in pixels. The assembly reads this struct.
type walk struct {
	out, src             []pixel // src starts at the source rectangle
	outStride, srcStride int     // outStride is a multiple of vectorWidth
	width, height        int
	maxU, maxV           int32 // the last column and row of the source rectangle
	lastWindow           int32 // the last column, counted alike, from which a whole vector is within the image
	u, v                 int64
	dudx, dvdx           int64
	dudy, dvdy           int64
	linear               bool
}

// samplePortable defines the pixels that the assembly must match.
func samplePortable(w *walk) {
	u, v := w.u, w.v
	for y := range w.height {
		out := w.out[y*w.outStride:][:w.width]
		switch {
		case w.linear:
			w.linearRow(out, u, v)
		case w.dvdx == 0:
			w.levelRow(out, u, v)
		default:
			w.nearestRow(out, u, v)
		}
		u, v = u+w.dudy, v+w.dvdy
	}
}

func texel(position int64, last int32) int {
	return int(max(0, min(int32(position>>fractionBits), last)))
}

func weight(position int64) uint64 { return uint64(uint8(position >> (fractionBits - weightBits))) }

// levelRow is nearestRow for a walk that stays on one row of the image.
func (w *walk) levelRow(out []pixel, u, v int64) {
	row, maxU, dudx := w.src[texel(v, w.maxV)*w.srcStride:], w.maxU, w.dudx
	for i := range out {
		out[i] = row[texel(u, maxU)]
		u += dudx
	}
}

func (w *walk) nearestRow(out []pixel, u, v int64) {
	for i := range out {
		out[i] = w.src[texel(v, w.maxV)*w.srcStride+texel(u, w.maxU)]
		u, v = u+w.dudx, v+w.dvdx
	}
}

func (w *walk) linearRow(out []pixel, u, v int64) {
	for i := range out {
		left, right := texel(u, w.maxU), texel(u+oneTexel, w.maxU)
		top, bottom := texel(v, w.maxV)*w.srcStride, texel(v+oneTexel, w.maxV)*w.srcStride
		upper := mix(spread(w.src[top+left].get()), spread(w.src[top+right].get()), weight(u))
		lower := mix(spread(w.src[bottom+left].get()), spread(w.src[bottom+right].get()), weight(u))
		out[i].set(pack(mix(upper, lower, weight(v))))
		u, v = u+w.dudx, v+w.dvdx
	}
}
