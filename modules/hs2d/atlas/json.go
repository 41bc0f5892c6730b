package atlas

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// jsonFile has the fields of every form of file.
type jsonFile struct {
	Frames     jsonFrames
	Textures   []jsonPage          // Phaser 3
	Animations map[string][]string // PixiJS
	Meta       struct {
		jsonPage
		Version   json.RawMessage
		FrameTags []jsonTag
		Layers    []jsonLayer
		Slices    []jsonSlice
		Related   []string `json:"related_multi_packs"`
	}
}

type jsonPage struct {
	Image  string
	Size   *jsonRect
	Scale  number
	Frames jsonFrames
}

type jsonFrame struct {
	Filename                            string
	Frame, SpriteSourceSize, SourceSize *jsonRect
	Rotated                             bool
	Duration                            number // milliseconds
	Triangles                           json.RawMessage
	Pivot, Anchor                       *jsonPoint
	Scale9Borders                       *jsonRect                                 // Phaser 3
	Borders                             *struct{ Left, Top, Right, Bottom whole } // PixiJS
}

type jsonTag struct {
	Name, Direction  string
	From, To, Repeat whole
}

type jsonLayer struct {
	Name string
	Cels []struct {
		Frame, ZIndex whole
		Data          string
	}
}

type jsonSlice struct {
	Name string
	Keys []struct {
		Frame          whole
		Bounds, Center *jsonRect
		Pivot          *jsonPoint
	}
}

type jsonRect struct{ X, Y, W, H whole }

// rect keeps a negative size as it is.
func (r *jsonRect) rect() image.Rectangle {
	if r == nil {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: image.Pt(int(r.X), int(r.Y)), Max: image.Pt(int(r.X+r.W), int(r.Y+r.H))}
}

type jsonPoint struct{ X, Y number }

func (p *jsonPoint) vec() geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }

// maxNumber keeps sums and areas far from overflow.
const maxNumber = 1 << 24

// number may be in quotes, as both tools write some. Null and "" are zero.
type number float64

func (n *number) UnmarshalJSON(data []byte) error {
	text := strings.Trim(string(data), `"`)
	if text == "null" || text == "" {
		return nil
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(value) <= maxNumber) {
		return fmt.Errorf("%.40s is not a number from %d to %d", data, -maxNumber, maxNumber)
	}
	*n = number(value)
	return nil
}

// whole is a number with no fraction.
type whole int

func (w *whole) UnmarshalJSON(data []byte) error {
	var n number
	if err := n.UnmarshalJSON(data); err != nil {
		return err
	}
	if *w = whole(n); number(*w) != n {
		return fmt.Errorf("%.40s is not a whole number", data)
	}
	return nil
}

// jsonFrames is an array or a hash. A hash keeps its order and its repeated names.
type jsonFrames []jsonFrame

func (f *jsonFrames) UnmarshalJSON(data []byte) error {
	in := json.NewDecoder(bytes.NewReader(data))
	open, err := in.Token()
	if err != nil || open != json.Delim('{') && open != json.Delim('[') {
		return fmt.Errorf(`"frames" is %.40s; it must be a hash or an array`, data)
	}
	for in.More() {
		if len(*f) == MaxFrames {
			return errTooMany
		}
		var frame jsonFrame
		if open == json.Delim('{') {
			key, err := in.Token()
			if err != nil {
				return err
			}
			frame.Filename, _ = key.(string)
		}
		if err := in.Decode(&frame); err != nil {
			return fmt.Errorf("frame %d, %q: %w", len(*f), frame.Filename, reword(err))
		}
		*f = append(*f, frame)
	}
	return nil
}

func parse(data []byte) (*jsonFile, error) {
	const asepriteMagic = "\xe0\xa5"
	if len(data) > maxJSONSize {
		return nil, fmt.Errorf("the file is larger than the limit of %d bytes", maxJSONSize)
	}
	if len(data) > 6 && string(data[4:6]) == asepriteMagic {
		return nil, errors.New("this is Aseprite's own file; load the JSON data that File > Export Sprite Sheet writes")
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return nil, errors.New("the file is not a JSON object; load the sheet's .json file, exported as a hash or an array")
	}
	file := new(jsonFile)
	if err := json.Unmarshal(data, file); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: invalid JSON: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
		}
		return nil, reword(err)
	}
	return file, nil
}

// reword tells of a field of the wrong type in the file's terms and not in Go's.
func reword(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("a JSON %s is not expected at %q", wrong.Value, strings.ToLower(strings.ReplaceAll(wrong.Field, "jsonPage.", "")))
	}
	return err
}
