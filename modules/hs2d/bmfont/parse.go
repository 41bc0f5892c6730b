package bmfont

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxSize is the largest description, in bytes. One of 50,000 glyphs takes about half.
const maxSize = 16 << 20

// tag is one record of a description, in any of its forms.
type tag struct {
	name, place string
	values      map[string]string
	err         error // about the first value that could not be read
}

// number rounds a fraction, which some tools write.
func (t *tag) number(key string) int {
	s, ok := t.values[key]
	x, err := strconv.ParseFloat(s, 64)
	if !ok {
		t.err = cmp.Or(t.err, fmt.Errorf("%s is missing", key))
	} else if err != nil || !(math.Abs(x) <= math.MaxInt32/2) {
		t.err = cmp.Or(t.err, fmt.Errorf("%s is %q, which is not a usable number", key, s))
		return 0
	}
	return int(math.Round(x))
}

func (t *tag) optional(key string) int {
	if _, ok := t.values[key]; !ok {
		return 0
	}
	return t.number(key)
}

func parse(data []byte) ([]tag, error) {
	if len(data) > maxSize {
		return nil, fmt.Errorf("the description is larger than the limit of %d bytes", maxSize)
	}
	if rest, ok := bytes.CutPrefix(data, []byte("BMF")); ok {
		return parseBinary(rest)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err == nil && !utf8.Valid(data) { // BMFont writes names in the code page of Windows
		data, err = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	if err != nil {
		return nil, err
	}
	s := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	if strings.HasPrefix(strings.TrimSpace(s), "<") {
		return parseXML(s)
	}
	var tags []tag
	for i, line := range strings.Split(s, "\n") {
		t, _ := cutTag(line, i+1, false)
		tags = appendUsed(tags, t)
	}
	return tags, nil
}

func appendUsed(tags []tag, t tag) []tag {
	if len(t.values) == 0 {
		return tags
	}
	return append(tags, t)
}

// parseXML reads attributes as the text form does. Tools write letter="<" and
// letter=""" without escaping them, which a parser of XML would refuse.
func parseXML(s string) (tags []tag, err error) {
	if !strings.Contains(s, "</font>") {
		return nil, errors.New("the XML has no </font>; it is cut short, or not a BMFont file")
	}
	for line := 1; ; {
		before, element, found := strings.Cut(s, "<")
		if !found {
			return tags, nil
		}
		line += strings.Count(before, "\n")
		if strings.HasPrefix(element, "!--") {
			_, s, _ = strings.Cut(element, "-->")
		} else {
			var t tag
			t, s = cutTag(element, line, true)
			tags = appendUsed(tags, t)
		}
		line += strings.Count(element[:len(element)-len(s)], "\n")
	}
}

// cutTag reads a name and pairs of key=value, up to the end of s or of an element.
func cutTag(s string, line int, xml bool) (t tag, rest string) {
	const spaces = " \t\n"
	stops, quotes := spaces, `"`
	if xml {
		stops, quotes = spaces+"/>", `"'`
	}
	word := func(stops string) (w string) {
		s = strings.TrimLeft(s, spaces)
		end := strings.IndexAny(s, stops)
		if end < 0 {
			end = len(s)
		}
		w, s = s[:end], s[end:]
		return w
	}
	t = tag{name: word(stops), place: "line " + strconv.Itoa(line), values: map[string]string{}}
	for key := word(stops + "="); key != ""; key = word(stops + "=") {
		after, paired := strings.CutPrefix(strings.TrimLeft(s, spaces), "=")
		if !paired {
			continue
		}
		s = strings.TrimLeft(after, spaces)
		if s == "" || !strings.Contains(quotes, s[:1]) {
			t.values[key] = word(stops)
			continue
		}
		quote := s[:1]
		if strings.HasPrefix(s, quote+quote+quote) {
			s = s[1:]
		}
		if t.values[key], s, _ = strings.Cut(s[1:], quote); xml {
			t.values[key] = html.UnescapeString(t.values[key])
		}
	}
	return t, s
}

// parseBinary reads what follows the signature: a version, and blocks that each
// start with their kind and size.
func parseBinary(data []byte) (tags []tag, err error) {
	const version, headerSize, pages = 3, 5, 3
	if len(data) == 0 || data[0] != version {
		return nil, fmt.Errorf("only version %d of the binary form is known", version)
	}
	// A field's size is in bytes, and negative if it has a sign.
	type field struct {
		key  string
		size int
	}
	layouts := map[byte]struct {
		name   string
		size   int
		fields []field
	}{
		2: {"common", 15, []field{{"lineHeight", 2}, {"base", 2}, {"scaleW", 2}, {"scaleH", 2}, {"pages", 2}, {"packed", 1}}},
		4: {"char", 20, []field{
			{"id", -4}, {"x", 2}, {"y", 2}, {"width", 2}, {"height", 2},
			{"xoffset", -2}, {"yoffset", -2}, {"xadvance", -2}, {"page", 1}, {"chnl", 1},
		}},
		5: {"kerning", 10, []field{{"first", -4}, {"second", -4}, {"amount", -2}}},
	}
	for data = data[1:]; len(data) > 0; {
		if len(data) < headerSize || uint64(binary.LittleEndian.Uint32(data[1:])) > uint64(len(data)-headerSize) {
			return nil, errors.New("the file is cut short")
		}
		kind, block := data[0], data[headerSize:][:binary.LittleEndian.Uint32(data[1:])]
		data = data[headerSize+len(block):]
		place := "block " + strconv.Itoa(int(kind))
		for id := 0; kind == pages && len(block) > 0 && id <= math.MaxUint8; id++ {
			var file []byte
			file, block, _ = bytes.Cut(block, []byte{0})
			tags = append(tags, tag{name: "page", place: place, values: map[string]string{"id": strconv.Itoa(id), "file": string(file)}})
		}
		for layout, known := layouts[kind]; known && len(block) >= layout.size; block = block[layout.size:] {
			t, record := tag{name: layout.name, place: place, values: map[string]string{}}, block
			for _, f := range layout.fields {
				var padded [8]byte
				size := copy(padded[:max(f.size, -f.size)], record)
				n := int64(binary.LittleEndian.Uint64(padded[:]))
				if spare := 64 - 8*size; f.size < 0 {
					n = n << spare >> spare
				}
				t.values[f.key], record = strconv.FormatInt(n, 10), record[size:]
			}
			tags = append(tags, t)
		}
	}
	return tags, nil
}
