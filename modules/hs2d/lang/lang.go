// Package lang holds a game's texts in several languages, from a table that translators
// can edit in any spreadsheet.
//
// The table is a CSV file in UTF-8. Its first row names the languages, and each other
// row has one text in all of them. The game asks for a text by its wording in the first.
// Looking one up allocates nothing, so it can be done in every frame.
package lang

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
)

// Table holds a game's texts in each language, and the choice of language.
type Table struct {
	// Current is the index in [Table.Languages] of the language in use. An index out of
	// range means the first.
	Current int

	languages []string            `snapshot:"-"`
	rows      map[string][]string `snapshot:"-"`
}

// Load reads a table whose cells are separated by commas, or by semicolons or tabs
// if its first row has those. It refuses a text that is listed twice, and a translation
// whose verbs, such as %d, are not those of its original.
func Load(fsys fs.FS, name string) (*Table, error) {
	data, err := asset.Bytes(fsys, name)
	if err != nil {
		return nil, err
	}
	t, err := parse(bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil {
		return nil, fmt.Errorf("lang: %s: %w", name, err)
	}
	return t, nil
}

func parse(data []byte) (*Table, error) {
	if !utf8.Valid(data) {
		return nil, errors.New("it is not in UTF-8; save it as CSV UTF-8")
	}
	file := csv.NewReader(bytes.NewReader(data))
	header, _, _ := bytes.Cut(data, []byte("\n"))
	if at := bytes.IndexAny(header, ",;\t"); at >= 0 {
		file.Comma = rune(header[at])
	}
	t := &Table{rows: map[string][]string{}}
	for {
		row, err := file.Read()
		switch {
		case errors.Is(err, io.EOF) && t.languages == nil:
			return nil, errors.New("it is empty; its first row must name the languages")
		case errors.Is(err, io.EOF):
			return t, nil
		case err != nil:
			return nil, err
		}
		if err := t.add(row); err != nil {
			line, _ := file.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
}

func (t *Table) add(row []string) error {
	switch {
	case t.languages == nil:
		for i, name := range row {
			if row[i] = strings.TrimSpace(name); row[i] == "" || slices.Index(row, row[i]) < i || strings.ContainsAny(row[i], "=\n") {
				return fmt.Errorf("column %d is named %q; each language needs a name of its own, on one line and without an equals sign", i+1, name)
			}
		}
		t.languages = row
		return nil
	case row[0] == "": // a gap between sections
		return nil
	case t.rows[row[0]] != nil:
		return fmt.Errorf("%.60q is listed twice", row[0])
	}
	for i, text := range row {
		if want, got := verbs(row[0]), verbs(text); text != "" && want != "" && got != want {
			return fmt.Errorf("%.60q has the verbs %q, but in %s it has %q", row[0], want, t.languages[i], got)
		}
	}
	t.rows[row[0]] = row
	return nil
}

// verbs returns the letters of a format's verbs, sorted, since an index can reorder them.
func verbs(format string) string {
	var letters []byte
	for {
		_, rest, _ := strings.Cut(format, "%")
		if rest = strings.TrimLeft(rest, "+-#0123456789.[]"); rest == "" {
			slices.Sort(letters)
			return string(letters)
		}
		if strings.IndexByte("bcdefgoqstvxEFGUX", rest[0]) >= 0 {
			letters = append(letters, rest[0])
		}
		format = rest[1:]
	}
}

// Languages returns the names in the first row. The slice must not be changed.
func (t *Table) Languages() []string { return t.languages }

// Get returns the translation of text into the current language, or text itself if there
// is none.
func (t *Table) Get(text string) string {
	if row := t.rows[text]; uint(t.Current) < uint(len(row)) {
		return cmp.Or(row[t.Current], text)
	}
	return text
}

// Has reports whether text is translated into every language. Use it in a game's tests.
func (t *Table) Has(text string) bool {
	row := t.rows[text]
	return row != nil && !slices.Contains(row, "")
}
