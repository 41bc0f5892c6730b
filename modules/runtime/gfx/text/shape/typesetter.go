package shape

import (
	"reflect"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/typeset"
)

// maxRemembered is how many runes of shaped paragraphs fill a generation.
const maxRemembered = 1 << 15

const (
	emojiStyle = '\ufe0f'
	keycap     = '\u20e3'
	noRoom     = '\ufeff' // shows nothing, and has no direction
)

// typesetter shapes paragraphs with a chain of faces.
type typesetter struct {
	faces []font.Face

	// What has not been asked for during a whole generation is forgotten.
	recent, older map[string][]typeset.Char
	remembered    int
	key           []byte

	bidi      bidi.Paragraph
	segmenter segmenter.Segmenter
	buffer    *harfbuzz.Buffer
}

func newTypesetter(faces []font.Face) *typesetter {
	return &typesetter{faces: faces, recent: map[string][]typeset.Char{}, buffer: harfbuzz.NewBuffer()}
}

func (t *typesetter) Typeset(paragraph []rune) []typeset.Char {
	t.key = t.key[:0]
	for i, r := range paragraph {
		if isPlainDigit(paragraph, i) {
			paragraph[i] = '0'
		} else if r != '\t' && unicode.IsControl(r) {
			paragraph[i] = noRoom // some would end the paragraph for package bidi
		}
		t.key = utf8.AppendRune(t.key, paragraph[i])
	}
	chars, ok := t.recent[string(t.key)]
	if ok {
		return chars
	}
	if chars, ok = t.older[string(t.key)]; !ok {
		chars = t.set(paragraph)
	}
	if t.remembered += len(chars) + 1; t.remembered > maxRemembered {
		t.older, t.recent, t.remembered = t.recent, map[string][]typeset.Char{}, 0
	}
	t.recent[string(t.key)] = chars
	return chars
}

func isPlainDigit(paragraph []rune, i int) bool {
	return '0' <= paragraph[i] && paragraph[i] <= '9' && (i+1 == len(paragraph) || paragraph[i+1] != emojiStyle && paragraph[i+1] != keycap)
}

// run is runes that are shaped together.
type run struct {
	from, to int
	face     int // or notShaped
	level    uint8
	script   language.Script
}

const notShaped = -1

func (t *typesetter) set(paragraph []rune) []typeset.Char {
	chars := make([]typeset.Char, len(paragraph))
	if len(chars) == 0 {
		return nil
	}
	t.findLevels(paragraph, chars)
	t.segment(paragraph, chars)
	current := run{face: notShaped}
	for from, to := 0, 1; from < len(chars); from, to = to, to+1 {
		for to < len(chars) && chars[to].Joined {
			to++
		}
		next := run{from, to, t.faceFor(paragraph, from, to), chars[from].Level, language.LookupScript(paragraph[from])}
		if next.face != current.face || next.level != current.level ||
			next.script.Strong() && current.script.Strong() && next.script != current.script {
			t.shape(paragraph, current, chars)
			current = next
		} else if current.to = to; next.script.Strong() {
			current.script = next.script
		}
	}
	t.shape(paragraph, current, chars)
	return chars
}

func (t *typesetter) findLevels(paragraph []rune, chars []typeset.Char) {
	runs := t.bidi.Segment(paragraph, bidi.Neutral)
	// A run is all that goes one way, so it can span levels: in "a אב 12 b" the
	// number belongs with the Hebrew, but is in one run with the b. Only the
	// unexported level of each rune tells them apart.
	levels := reflect.ValueOf(runs).FieldByName("levels")
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		for j := run.Start; j < run.End; j++ {
			if chars[j].Level = uint8(run.Level); levels.Kind() == reflect.Slice {
				chars[j].Level = uint8(levels.Index(j).Int())
			}
		}
	}
}

// segment finds the clusters that a reader takes for one character, and where lines may start.
func (t *typesetter) segment(paragraph []rune, chars []typeset.Char) {
	letters := slices.Clone(paragraph)
	for i, r := range letters {
		if chars[i].Joined = true; r == typeset.Icon {
			letters[i] = '*' // which wraps as a letter does
		}
	}
	t.segmenter.Init(letters)
	for graphemes := t.segmenter.GraphemeIterator(); graphemes.Next(); {
		chars[graphemes.Grapheme().Offset].Joined = false
	}
	for lines := t.segmenter.LineIterator(); lines.Next(); {
		c := &chars[lines.Line().Offset]
		c.Break = !c.Joined
	}
}

// faceFor returns the face to shape a cluster with: the first to have the most
// of it, and one in colour if it asks to be an emoji.
func (t *typesetter) faceFor(paragraph []rune, from, to int) int {
	cluster := paragraph[from:to]
	switch cluster[0] {
	case typeset.Icon, '\t', '\u00ad', noRoom:
		return notShaped
	}
	if isPlainDigit(paragraph, from) {
		return notShaped
	}
	best, most := notShaped, 0
	for i, candidate := range t.faces {
		score := 0
		for j, r := range cluster {
			if _, ok := candidate.GlyphAdvance(r); ok && !isControl(r) {
				score++
			} else if j == 0 && !isControl(r) {
				break
			}
		}
		f, shapes := candidate.(*face)
		if shapes && score > 0 && slices.Contains(cluster, emojiStyle) && f.KeepsColors(cluster[0]) {
			score += len(cluster)
		}
		if score > most {
			if best, most = i, score; !shapes {
				best = notShaped
			}
		}
	}
	return best
}

// isControl reports whether r only steers shaping, so that no face needs to have it.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Bidi_Control, unicode.Join_Control, unicode.Variation_Selector)
}

func (t *typesetter) shape(paragraph []rune, r run, chars []typeset.Char) {
	if r.face == notShaped {
		for i := r.from; i < r.to && r.level%2 == 1; i++ {
			chars[i].Mirror = mirror(paragraph[i])
		}
		return
	}
	b := t.buffer
	b.Clear()
	b.AddRunes(paragraph, r.from, r.to-r.from)
	b.Props = harfbuzz.SegmentProperties{Direction: harfbuzz.LeftToRight, Script: r.script}
	if r.level%2 == 1 {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	b.Shape(t.faces[r.face].(*face).shaper, nil)
	for i, info := range b.Info {
		c, at := &chars[info.Cluster], b.Pos[i]
		c.Glyphs = append(c.Glyphs, typeset.Glyph{
			Face: r.face, Rune: typeset.FirstGlyph + rune(info.Glyph), Advance: fixed.Int26_6(at.XAdvance),
			Offset: fixed.Point26_6{X: fixed.Int26_6(at.XOffset), Y: fixed.Int26_6(-at.YOffset)},
		})
	}
	for i := r.from; i < r.to; i++ {
		c := &chars[i]
		if c.Shaped = true; c.Glyphs == nil && i > r.from { // it went into a ligature
			c.Joined, c.Break = true, false
		}
	}
}

// mirror returns the bracket that faces the other way, or zero.
func mirror(r rune) rune {
	pairs := []rune("()[]{}<>«»‹›≤≥")
	if i := slices.Index(pairs, r); i >= 0 {
		return pairs[i^1]
	}
	return 0
}
