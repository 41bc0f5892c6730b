package verify

import (
	"bytes"
	"fmt"
	"go/scanner"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// stretch matches the parts of a string that look the same in its source, since they
// need no escape. Shorter ones would turn up by chance.
var stretch = regexp.MustCompile("[^\\pC\\\\\"`\\s\uFFFD][^\\pC\\\\\"`\uFFFD]{5,}[^\\pC\\\\\"`\\s\uFFFD]")

// texts seeks the string literals that only the control can use. One that the poorer
// binary could have from any other part of its source proves nothing, and is left out.
func (c *pair) texts() (signs []sign, err error) {
	literals := c.gatedLiterals()
	var rightful []byte
	seen := map[string]bool{}
	for _, path := range slices.Sorted(maps.Keys(literals)) {
		f := c.rich.files[path]
		for _, at := range literals[path] {
			value, _ := strconv.Unquote(string(f.src[at.start:at.end]))
			for _, text := range stretch.FindAllString(value, -1) {
				if seen[text] || !c.rich.holds(text) {
					continue
				}
				seen[text] = true
				s := sign{name: text}
				if c.poor.holds(text) {
					if rightful == nil {
						if rightful, err = c.rightfulSource(literals); err != nil {
							return nil, err
						}
					}
					if bytes.Contains(rightful, []byte(text)) {
						continue
					}
					line := 1 + bytes.Count(f.src[:at.start], []byte("\n"))
					s.leak = fmt.Sprintf("%s:%d: the text %.60q is linked, though only gated code uses it", c.short(f), line, text)
				}
				signs = append(signs, s)
			}
		}
	}
	return signs, nil
}

// holds reports whether the file has a text anywhere.
func (b *Binary) holds(text string) bool {
	found, known := b.held[text]
	if !known {
		found = bytes.Contains(b.Data, []byte(text))
		b.held[text] = found
	}
	return found
}

// gatedLiterals returns, by file, the literals that the control can use and the poorer
// binary cannot.
func (c *pair) gatedLiterals() map[string][]span {
	type literal struct {
		path string
		span
	}
	usable := map[literal]bool{}
	for d := range c.poorReach.decls {
		for _, at := range d.texts {
			usable[literal{d.file.path, at}] = true
		}
	}
	literals := map[string][]span{}
	for d := range c.richReach.decls {
		for _, at := range d.texts {
			if !usable[literal{d.file.path, at}] && !d.file.generated && !c.allowed(d.file.pkg.ImportPath) {
				literals[d.file.path] = append(literals[d.file.path], at)
			}
		}
	}
	for path, f := range c.rich.files {
		if !f.pkg.own && c.gated(f) {
			literals[path] = spansOf(f.src, token.STRING)
		}
		slices.SortFunc(literals[path], func(a, b span) int { return a.start - b.start })
	}
	return literals
}

// spansOf returns where a source has its comments, or its strings.
func spansOf(src []byte, kind token.Token) (spans []span) {
	var s scanner.Scanner
	lines := token.NewFileSet().AddFile("", -1, len(src))
	s.Init(lines, src, nil, scanner.ScanComments)
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		if tok == kind {
			start := lines.Offset(pos)
			end := start + len(text)
			if text[0] == '`' { // the scanner has dropped its carriage returns
				end = start + 2 + bytes.IndexByte(src[start+1:], '`')
			}
			spans = append(spans, span{start, end})
		}
	}
	return spans
}

// rightfulSource joins all that the poorer binary may have its text from: the names of
// its symbols, what it embeds, and its source less the gated literals and the comments.
func (c *pair) rightfulSource(gated map[string][]span) ([]byte, error) {
	all := []byte(strings.Join(slices.Collect(maps.Keys(c.poor.symbolLike())), "\n"))
	for _, k := range c.poor.packages {
		others := k.EmbedFiles
		if k.Standard {
			others = slices.Concat(others, k.GoFiles, k.CgoFiles)
		}
		for _, name := range others {
			data, err := os.ReadFile(filepath.Join(k.Dir, name))
			if err != nil {
				return nil, err
			}
			all = append(all, data...)
		}
		for _, f := range k.files {
			start := len(all)
			if all = append(all, f.src...); k.own {
				for _, at := range slices.Concat(gated[f.path], spansOf(f.src, token.COMMENT)) {
					clear(all[start+at.start : start+at.end])
				}
			}
		}
	}
	return all, nil
}

// symbolLike returns the names that begin with one of the binary's packages. The rest
// may be string data that happens to lie between zero bytes.
func (b *Binary) symbolLike() map[string]bool {
	names := maps.Clone(b.names)
	maps.DeleteFunc(names, func(name string, _ bool) bool {
		slash := strings.LastIndexByte(name, '/') + 1
		dot := slash + max(strings.IndexByte(name[slash:], '.'), 0)
		return strings.Contains(name, " ") || name[:dot] != "main" && b.packages[name[:dot]] == nil
	})
	return names
}
