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
	"fmt"
	"io/fs"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/aside"
)

// Table holds a game's texts in each language, and the choice of language.
type Table struct {
	// Current is the index in [Table.Languages] of the language in use. An index out of
	// range means the first.
	Current int

	languages []string            `snapshot:"-"`
	rows      map[string][]string `snapshot:"-"`
}

func init() { aside.Add[Table]() }

// Load reads a table whose cells are separated by commas, or by semicolons or tabs
// if its first row has those. Spaces around a cell do not count, unless the game asks
// for a text with just those spaces. Load refuses a text that is listed twice, and a
// translation whose verbs, such as %d, do not take the same arguments as its original's.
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
