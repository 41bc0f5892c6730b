package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// xmlParser builds nodes from the tokens of encoding/xml.
type xmlParser struct {
	data     []byte
	reader   bytes.Reader // over data; the decoder reads no further than its token
	decoder  *xml.Decoder
	elements *budget
}

func parseXML(data []byte, elements *budget) (*node, error) {
	if err := elements.check(count(data, "<") - count(data, "</") - count(data, "<tile")); err != nil {
		return nil, err
	}
	p := &xmlParser{data: data, elements: elements}
	p.reader.Reset(data)
	p.decoder = xml.NewDecoder(&p.reader)
	p.decoder.CharsetReader = p.recode
	root, err := p.root()
	if err != nil {
		// The decoder's own count of lines misses those that it was spared.
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New("invalid XML: " + syntax.Msg)
		}
		return nil, atLine(p.data[:p.offset()], err)
	}
	return root, nil
}

func (p *xmlParser) offset() int { return len(p.data) - p.reader.Len() }

// recode turns the rest of the file from its declared encoding into UTF-8.
func (p *xmlParser) recode(label string, _ io.Reader) (io.Reader, error) {
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return &p.reader, nil // the declaration was legible, so this is done
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	p.data, err = encoding.NewDecoder().Bytes(p.data[p.offset():])
	p.reader.Reset(p.data)
	p.decoder.CharsetReader = nil // a file has one declaration
	return &p.reader, err
}

func (p *xmlParser) root() (*node, error) {
	for {
		token, err := p.decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("invalid XML: no element")
		} else if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok {
			return p.element(start, 1)
		}
	}
}

func (p *xmlParser) element(start xml.StartElement, depth int) (*node, error) {
	if err := cmp.Or(checkDepth(depth), p.elements.spend(1)); err != nil {
		return nil, err
	}
	n := &node{name: start.Name.Local, attrs: make([]attr, len(start.Attr))}
	for i, a := range start.Attr {
		n.attrs[i] = attr{a.Name.Local, a.Value}
	}
	holdsCells := n.name == "data" || n.name == "chunk"
	holdsText := holdsCells || n.name == "property" || n.name == "item" || n.name == "text"
	if holdsCells {
		n.text = p.plainText()
	}
	for {
		token, err := p.decoder.Token()
		if err != nil {
			return nil, err
		}
		switch t := token.(type) {
		case xml.EndElement:
			return n, nil
		case xml.CharData:
			if holdsText {
				n.text = append(n.text, t...)
			}
		case xml.StartElement:
			if holdsCells && t.Name.Local == "tile" {
				n.text, err = appendCell(n.text, t), p.decoder.Skip()
			} else {
				var child *node
				child, err = p.element(t, depth+1)
				n.children = append(n.children, child)
			}
			if err != nil {
				return nil, err
			}
		}
	}
}

// plainText takes the text after a start tag past the decoder, which would
// spend longer on a large layer than all the rest of loading.
func (p *xmlParser) plainText() []byte {
	read, rest := p.data[:p.offset()], p.data[p.offset():]
	end := bytes.IndexByte(rest, '<')
	if end < 0 || bytes.HasSuffix(read, []byte("/>")) || bytes.IndexByte(rest[:end], '&') >= 0 {
		return nil
	}
	p.reader.Reset(rest[end:])
	return rest[:end:end]
}

// appendCell writes a cell that has an element of its own as CSV.
func appendCell(csv []byte, tile xml.StartElement) []byte {
	gid := "0"
	for _, a := range tile.Attr {
		if a.Name.Local == "gid" && a.Value != "" {
			gid = a.Value
		}
	}
	return append(append(csv, gid...), ',')
}

func atLine(before []byte, err error) error {
	return fmt.Errorf("line %d: %w", 1+bytes.Count(before, []byte("\n")), err)
}
