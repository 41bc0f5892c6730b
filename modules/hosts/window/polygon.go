package window

// point is x and y.
type point [2]float64

// maxCorners is the most that a clipped parallelogram has.
const maxCorners = 8

// clipPolygon returns the part of a convex outline that is within clip. It
// overwrites outline and spare.
func clipPolygon(outline, spare []point, clip box) []point {
	spare = cut(spare[:0], outline, 0, float64(clip.left), 1)
	outline = cut(outline[:0], spare, 0, float64(clip.right), -1)
	spare = cut(spare[:0], outline, 1, float64(clip.top), 1)
	return cut(outline[:0], spare, 1, float64(clip.bottom), -1)
}

// cut appends the part of outline whose coordinate along an axis lies on the
// given side, 1 or -1, of limit.
func cut(kept, outline []point, along int, limit, side float64) []point {
	for i, from := range outline {
		to := outline[(i+1)%len(outline)]
		fromDepth, toDepth := side*(from[along]-limit), side*(to[along]-limit)
		if fromDepth >= 0 {
			kept = append(kept, from)
		}
		if fromDepth*toDepth < 0 {
			var crossing point
			across := 1 - along
			crossing[along] = limit
			crossing[across] = (to[across]*fromDepth - from[across]*toDepth) / (fromDepth - toDepth)
			kept = append(kept, crossing)
		}
	}
	return kept
}
