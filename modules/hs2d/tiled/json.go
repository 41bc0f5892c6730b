package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// arrayMark names an attribute that marks a node as a JSON array. No key is
// equal to it, since keys are valid UTF-8.
const arrayMark = "\xff"

// jsonParser builds nodes that mirror the JSON: scalar members become
// attributes, other members children named by their keys, and the items of an
// array nameless children.
type jsonParser struct {
	decoder  *json.Decoder
	elements *budget
}

// parseJSON reads a file that should hold a map, a tileset or a template.
func parseJSON(data []byte, kind string, elements *budget) (*node, error) {
	if err := elements.check(count(data, "{")); err != nil {
		return nil, err
	}
	p := jsonParser{json.NewDecoder(bytes.NewReader(data)), elements}
	p.decoder.UseNumber()
	holder := &node{}
	if err := p.value(holder, kind, 1, false); err != nil {
		if errors.Is(err, io.EOF) {
			err = io.ErrUnexpectedEOF
		}
		if !errors.Is(err, ErrLimit) {
			err = fmt.Errorf("invalid JSON: %w", err)
		}
		return nil, atLine(data[:p.decoder.InputOffset()], err)
	}
	root := holder.children[0]
	root.name = cmp.Or(root.get("type"), kind)
	reshape(root)
	return root, nil
}

// value reads one value into parent. Within properties and their types the keys
// are the author's own, and a scalar is a child that keeps its type.
func (p *jsonParser) value(parent *node, key string, depth int, inProperties bool) error {
	if key == "data" && !inProperties {
		return p.cells(parent)
	}
	token, err := p.decoder.Token()
	if err != nil {
		return err
	}
	var text, kind string
	switch t := token.(type) {
	case nil:
		return p.elements.spend(1)
	case json.Delim:
		n := &node{name: key}
		parent.children = append(parent.children, n)
		inProperties = inProperties || strings.HasPrefix(strings.TrimPrefix(key, "tile"), "propert")
		return p.members(n, t == '[', depth, inProperties)
	case string:
		text, kind = t, "string"
	case bool:
		text, kind = strconv.FormatBool(t), "bool"
	case json.Number:
		text, kind = t.String(), "float"
		if _, err := strconv.ParseInt(text, 10, 32); err == nil {
			kind = "int"
		}
	}
	if !inProperties {
		if key == "" {
			return p.elements.spend(1)
		}
		parent.attrs = append(parent.attrs, attr{key, text})
		return nil
	}
	parent.children = append(parent.children, &node{name: key, attrs: []attr{{"type", kind}, {"value", text}}})
	return p.elements.spend(1)
}

func (p *jsonParser) members(n *node, array bool, depth int, inProperties bool) error {
	if array {
		n.attrs = []attr{{name: arrayMark}}
	}
	if err := cmp.Or(checkDepth(depth), p.elements.spend(1)); err != nil {
		return err
	}
	for p.decoder.More() {
		var key string
		if !array {
			token, err := p.decoder.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		if err := p.value(n, key, depth+1, inProperties); err != nil {
			return err
		}
	}
	_, err := p.decoder.Token()
	return err
}

// cells keeps a layer's data as text: the inside of an array is CSV.
func (p *jsonParser) cells(parent *node) error {
	var raw json.RawMessage
	if err := p.decoder.Decode(&raw); err != nil {
		return err
	}
	switch raw[0] {
	case '[':
		parent.text = raw[1 : len(raw)-1]
		parent.attrs = append(parent.attrs, attr{"encoding", "csv"})
	case '"':
		var text string
		if err := json.Unmarshal(raw, &text); err != nil {
			return err
		}
		parent.text = []byte(text)
		parent.attrs = append(parent.attrs, attr{"encoding", "base64"})
	}
	return nil
}
