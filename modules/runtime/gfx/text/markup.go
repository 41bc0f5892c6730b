package text

import (
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/typeset"
)

const maxName = 64 // bytes

// mark is what a name in brackets stands for: an icon, or else a colour.
type mark struct {
	icon  *glyph
	color gfx.Color
}

// SetColor makes [name] begin a colour, in text that has [Style.Markup]. A name
// is up to 64 bytes, has no brackets, and starts with neither # nor /.
func (f *Font) SetColor(name string, c gfx.Color) error { return f.name(name, mark{color: c}) }

// SetIcon makes [name] show the part src of a texture, in text that has
// [Style.Markup]. An icon wraps as a letter does, and is centred on the height of
// its line. It keeps its colours, and fades and scales with the text. Names are
// as for [Font.SetColor].
func (f *Font) SetIcon(name string, texture *gfx.Texture, src image.Rectangle) error {
	f.mustExist()
	if texture == nil || src.Empty() {
		return fmt.Errorf("text: the icon %q has a nil texture or an empty rectangle", name)
	}
	picture := SheetGlyph{Picture: texture.Pixels(), Src: src, Offset: image.Pt(0, (f.lineHeight-src.Dy())>>1), Advance: src.Dx()}
	if err := picture.check(); err != nil {
		return fmt.Errorf("text: the icon %q: %w", name, err)
	}
	face := &sheetFace{Sheet{Baseline: f.ascent, Glyphs: map[rune]SheetGlyph{typeset.Icon: picture}}, true}
	return f.name(name, mark{icon: new(newGlyph(&typeface{Face: face}, typeset.Icon))})
}

func (f *Font) name(name string, m mark) error {
	f.mustExist()
	if name == "" || len(name) > maxName || strings.ContainsAny(name, "[]\n\u2028\u2029") || strings.ContainsAny(name[:1], "#/") {
		return errors.New("text: the name is " + strconv.Quote(name) +
			"; it must be from 1 to 64 bytes on one line, have no brackets, and start with neither # nor /")
	}
	f.names[name] = m
	return nil
}

// Escape returns s with its brackets escaped, so that [Style.Markup] draws it literally.
// Use it on text that a player has typed. [Font.Drawf] escapes its values itself.
func Escape(s string) string { return strings.ReplaceAll(s, "[", "[[") }

// readMark takes what s, which starts with a bracket, starts with. The rune is
// zero for a change of colour, which it makes.
func (f *Font) readMark(s string) (r rune, icon *glyph, size int) {
	if strings.HasPrefix(s, "[[") {
		return '[', nil, 2
	}
	name, _, closed := strings.Cut(s[1:min(len(s), maxName+2)], "]")
	m, known := f.names[name]
	if !known {
		m.color, known = hexColor(name)
	}
	switch size = len(name) + 2; {
	case closed && name == "/":
		f.layout.colors.pop()
	case !closed || !known:
		return '[', nil, 1
	case m.icon != nil:
		return typeset.Icon, m.icon, size
	default:
		f.layout.colors.push(m.color)
	}
	return 0, nil, size
}

// hexColor reads # and then three, four, six or eight digits.
func hexColor(s string) (c gfx.Color, ok bool) {
	digits, ok := strings.CutPrefix(s, "#")
	n := len(digits)
	if !ok || n != 3 && n != 4 && n != 6 && n != 8 {
		return 0, false
	}
	for i := range n {
		at := strings.IndexByte("0123456789abcdef0123456789ABCDEF", digits[i])
		if at < 0 {
			return 0, false
		}
		if c = c<<4 | gfx.Color(at%16); n < 6 {
			c = c<<4 | c&0xf
		}
	}
	if n%3 == 0 {
		c = c<<8 | 0xff
	}
	return c, true
}

// optionalColor is the colour that markup gives a char, if any.
type optionalColor struct {
	color gfx.Color
	given bool
}

// colorStack is the colours that have begun and not ended. It forgets all but
// the latest sixteen.
type colorStack struct {
	colors [16]gfx.Color
	depth  int
}

func (s *colorStack) push(c gfx.Color) {
	if s.depth == len(s.colors) {
		s.depth = copy(s.colors[:], s.colors[1:])
	}
	s.colors[s.depth] = c
	s.depth++
}

func (s *colorStack) pop() { s.depth = max(0, s.depth-1) }

func (s *colorStack) top() optionalColor {
	if s.depth == 0 {
		return optionalColor{}
	}
	return optionalColor{s.colors[s.depth-1], true}
}
