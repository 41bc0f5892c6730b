package tiled

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// node is an element of a file in the shape that the XML syntax gives it. JSON
// is brought into the same shape, so the rest of the package knows one format.
// A nil node has no attributes and no children.
type node struct {
	name     string
	attrs    []attr
	children []*node
	text     []byte
}

type attr struct{ name, value string }

func (n *node) lookup(name string) (string, bool) {
	if n != nil {
		for _, a := range n.attrs {
			if a.name == name {
				return a.value, true
			}
		}
	}
	return "", false
}

func (n *node) get(name string) string {
	value, _ := n.lookup(name)
	return value
}

func (n *node) has(name string) bool {
	_, ok := n.lookup(name)
	return ok
}

func (n *node) all() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

func (n *node) child(name string) *node {
	for _, c := range n.all() {
		if c.name == name {
			return c
		}
	}
	return nil
}

// fields reads typed attributes from a node and keeps the first error, so that
// a run of reads needs one check. An absent or empty attribute gives the
// fallback, and so does a bad one.
type fields struct {
	*node
	err error
}

func (f *fields) fail(name, want string) {
	if f.err != nil {
		return
	}
	if value := f.get(name); value == "" {
		f.err = fmt.Errorf("%s is missing; it must be %s", name, want)
	} else {
		f.err = fmt.Errorf("%s is %.40q; it must be %s", name, value, want)
	}
}

func (f *fields) string(name, fallback string) string {
	if value, ok := f.lookup(name); ok {
		return value
	}
	return fallback
}

// class reads what Tiled 1.9 calls class, and its other versions type.
func (f *fields) class(fallback string) string {
	for _, name := range [...]string{"class", "type"} {
		if value := f.get(name); value != "" {
			return value
		}
	}
	return fallback
}

func (f *fields) float(name string, fallback float64) float64 {
	text := f.get(name)
	if text == "" {
		return fallback
	}
	value, ok := parseNumber(text)
	if !ok {
		f.fail(name, "a number")
		return fallback
	}
	return value
}

func parseNumber(text string) (float64, bool) {
	value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return value, err == nil && math.Abs(value) <= math.MaxFloat64
}

// whole reads a number from low to high. A fallback outside that range makes
// the attribute required.
func (f *fields) whole(name string, fallback, low, high int64) int64 {
	value, ok := float64(fallback), true
	if text := f.get(name); text != "" {
		value, ok = parseNumber(text)
	}
	if !ok || value != math.Trunc(value) || value < float64(low) || value > float64(high) {
		f.fail(name, fmt.Sprintf("a whole number from %d to %d", low, high))
		return low
	}
	return int64(value)
}

func (f *fields) int(name string, fallback, low, high int) int {
	return int(f.whole(name, int64(fallback), int64(low), int64(high)))
}

func (f *fields) id(name string) int { return f.int(name, 0, math.MinInt32, math.MaxInt32) }

func (f *fields) point(x, y string, fallback image.Point, low, high int) image.Point {
	return image.Pt(f.int(x, fallback.X, low, high), f.int(y, fallback.Y, low, high))
}

func (f *fields) vec(x, y string, fallback geom.Vec) geom.Vec {
	return geom.V(f.float(x, fallback.X), f.float(y, fallback.Y))
}

func (f *fields) opacity(fallback float64) float64 {
	return geom.Clamp(f.float("opacity", fallback), 0, 1)
}

func (f *fields) bool(name string, fallback bool) bool {
	text := f.get(name)
	if text == "" {
		return fallback
	}
	value, err := strconv.ParseBool(strings.TrimSpace(text))
	if err != nil {
		f.fail(name, "true, false, 1 or 0")
	}
	return value
}

// choice returns the attribute's place among options. The first is the default.
func (f *fields) choice(name string, options ...string) int {
	text := f.get(name)
	i := slices.Index(options, text)
	if i < 0 && text != "" {
		f.fail(name, "one of "+strings.Join(options, ", "))
	}
	return max(i, 0)
}

func (f *fields) color(name string, fallback gfx.Color) gfx.Color {
	text := f.get(name)
	if text == "" {
		return fallback
	}
	c, ok := parseColor(text)
	if !ok {
		f.fail(name, "#RRGGBB or #AARRGGBB")
	}
	return c
}

func parseColor(text string) (gfx.Color, bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	argb, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return 0, false
	}
	return gfx.Color(argb<<8 | argb>>24), true
}
