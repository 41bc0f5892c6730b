package lang

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

func parse(data []byte) (*Table, error) {
	if !utf8.Valid(data) {
		return nil, errors.New("it is not in UTF-8; save it as CSV UTF-8")
	}
	if !bytes.Contains(data, []byte("\n")) { // as Excel for Mac can save it
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	file := csv.NewReader(bytes.NewReader(data))
	file.Comma, file.FieldsPerRecord = separator(data), -1
	t, listed := &Table{rows: map[string][]string{}}, map[string]bool{}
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
		for len(row) > 0 && strings.TrimSpace(row[len(row)-1]) == "" {
			row = row[:len(row)-1]
		}
		switch {
		case len(row) == 0, t.languages == nil && row[0] == "sep=": // Excel's hint at the separator
		case t.languages == nil:
			err = t.nameLanguages(row)
		case listed[row[0]]:
			err = fmt.Errorf("%.60q is listed twice", row[0])
		default:
			listed[row[0]], err = true, t.add(row)
		}
		if err != nil {
			line, _ := file.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
	}
}

// separator returns the first outside quotes in the first line that is not blank.
func separator(data []byte) rune {
	quoted := false
	for _, c := range bytes.TrimSpace(data) {
		switch quoted = quoted != (c == '"'); {
		case quoted:
		case c == ',' || c == ';' || c == '\t':
			return rune(c)
		case c == '\n':
			return ','
		}
	}
	return ','
}

func (t *Table) nameLanguages(row []string) error {
	for i, name := range row {
		if row[i] = strings.TrimSpace(name); row[i] == "" || slices.Index(row, row[i]) < i || strings.ContainsAny(row[i], "=\n") {
			return fmt.Errorf("column %d is named %q; each language needs a name of its own, on one line and without an equals sign", i+1, name)
		}
	}
	t.languages = row
	return nil
}

// add takes a row whose last cell is not blank.
func (t *Table) add(row []string) error {
	last := row[len(row)-1]
	if len(row) > len(t.languages) {
		return fmt.Errorf("%.60q is in column %d, which has no language, as the first row has only %.60q; remove any title above the languages, and quote a text that holds the separator",
			last, len(row), t.languages)
	}
	if strings.TrimSpace(row[0]) == "" {
		return fmt.Errorf("%.60q has no original in the first column", last)
	}
	exact, trimmed := make([]string, len(t.languages)), make([]string, len(t.languages))
	for i, text := range row {
		if trimmed[i] = strings.TrimSpace(text); trimmed[i] == "" {
			continue
		}
		if want, got := verbs(row[0]), verbs(text); want != "" && got != want {
			return fmt.Errorf("%.60q has the verbs %q, but in %s it has %q", row[0], want, t.languages[i], got)
		}
		exact[i] = text
	}
	if exact[0] != trimmed[0] {
		t.rows[exact[0]] = exact
	}
	if exact[0] == trimmed[0] || t.rows[trimmed[0]] == nil {
		t.rows[trimmed[0]] = trimmed
	}
	return nil
}

// verbs lists a format's verbs, each with the index of its argument, as in "%[1]s %[2]d".
func verbs(format string) string {
	var found []string
	for argument := 1; ; {
		_, verb, _ := strings.Cut(format, "%")
		rest := strings.TrimLeft(verb, "+-#0123456789.[]")
		if rest == "" {
			slices.Sort(found)
			return strings.Join(slices.Compact(found), " ")
		}
		if strings.IndexByte("bcdefgoqstvxEFGUX", rest[0]) >= 0 {
			if _, index, ok := strings.Cut(verb[:len(verb)-len(rest)], "["); ok {
				argument, _ = strconv.Atoi(strings.TrimSuffix(index, "]")) // or 0, which matches no argument
			}
			found = append(found, fmt.Sprintf("%%[%d]%c", argument, rest[0]))
			argument++
		}
		format = rest[1:]
	}
}
