package input

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ErrUnknownAction is wrapped by the error of [Bindings.UnmarshalText] for a
// line that names no button, as after an update that has dropped an action.
var ErrUnknownAction = errors.New("no action has that name")

// commentSigns each begin a comment, to the end of the line.
const commentSigns = "#;"

// sameName compares without regard to letter case or spaces.
func sameName(a, b string) bool {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	return strings.EqualFold(squeeze(a), squeeze(b))
}

// section is one player's bindings on one kind of device.
type section struct {
	pad    bool
	column uint8
}

// sections lists them all, in the order in which they are written.
func sections() (all [2 * MaxPlayers]section) {
	for i := range all {
		all[i] = section{pad: i >= MaxPlayers, column: uint8(i % MaxPlayers)}
	}
	return all
}

func (s section) String() string {
	if s.pad {
		return "[pad " + strconv.Itoa(int(s.column)) + "]"
	}
	return "[keyboard " + strconv.Itoa(int(s.column)) + "]"
}

func (s section) slots() (from, to int) {
	if s.pad {
		return firstPadSlot, slotCount
	}
	return 0, firstPadSlot
}

// used returns the buttons that have a control in a section.
func (l *layout) used(s section) (set Buttons) {
	for slot, end := s.slots(); slot < end; slot++ {
		set |= l.at(slot, s.column)
	}
	return set
}

// MarshalText writes the bindings as lines that a player can edit, with a
// section for each player's keys and for each pad's own bindings:
//
//	[keyboard 0]
//	Jump = Z, Space
func (b *Bindings) MarshalText() ([]byte, error) {
	var text []byte
	defaults := b.defaultLayout()
	for _, s := range sections() {
		listed := b.used(s) | defaults.used(s)
		if listed == 0 || s.pad && s.column > 0 && !b.ownPad[s.column] {
			continue
		}
		if s.pad {
			listed |= b.used(section{pad: true})
		}
		if len(text) > 0 {
			text = append(text, '\n')
		}
		text = append(append(text, s.String()...), '\n')
		for button := range listed.All() {
			text = append(append(text, b.Name(button)...), " ="...)
			separator := " "
			for slot, end := s.slots(); slot < end; slot++ {
				if b.at(slot, s.column).Has(button) {
					text, separator = append(append(text, separator...), controlAt(slot).String()...), ", "
				}
			}
			text = append(text, '\n')
		}
	}
	return text, nil
}

// UnmarshalText reads what MarshalText wrote. A button that has no line gets its
// defaults, so old text still works after an update adds an action. A control may be
// given by its name or its label: PadSouth or Pad South. Letter case, spaces in the
// names of actions, blank lines and comments after # or ; are ignored.
//
// An error gives the line number, and leaves the bindings unchanged. The exception is
// [ErrUnknownAction], which is returned after all the other lines have been applied.
func (b *Bindings) UnmarshalText(text []byte) error {
	if !utf8.Valid(text) || strings.ContainsRune(string(text), 0) {
		return errors.New("input: the bindings are not UTF-8 text; save them in that encoding")
	}
	r := bindingsReader{bindings: b, layout: b.defaultLayout()}
	var unknown error
	lines := strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(string(text))
	for i, line := range strings.Split(lines, "\n") {
		err := r.read(line)
		if err == nil {
			continue
		}
		if err = fmt.Errorf("input: line %d of the bindings: %w", i+1, err); !errors.Is(err, ErrUnknownAction) {
			return err
		}
		unknown = errors.Join(unknown, err)
	}
	b.layout = r.layout
	return unknown
}

type bindingsReader struct {
	bindings *Bindings
	layout   layout
	section  *section
	seen     [2]perPlayer // the buttons that have had a line, on the keyboard and on pads
}

func (r *bindingsReader) read(line string) error {
	if sign := keyAsSign(line); sign != "" {
		return fmt.Errorf("%q is punctuation here; its key is named Comma, Equal or Semicolon", sign)
	}
	if comment := strings.IndexAny(line, commentSigns); comment >= 0 {
		line = line[:comment]
	}
	line = strings.TrimSpace(line)
	at := strings.LastIndexByte(line, '=')
	switch {
	case line == "":
		return nil
	case at < 0:
		return r.readHeading(line)
	case r.section == nil:
		return fmt.Errorf("%.60q must come under a heading, such as %v", line, section{})
	}
	name := strings.TrimSpace(line[:at])
	button := r.bindings.named(name)
	if button == 0 {
		return fmt.Errorf("%.60q: %w", name, ErrUnknownAction)
	}
	return r.readControls(button, line[at+1:])
}

// keyAsSign returns the sign in a line such as "Fire = ;", where the player means its key.
func keyAsSign(line string) string {
	line = strings.Join(strings.Fields(line), "")
	last := len(line) - 1
	if last > 1 && !strings.ContainsAny(line[:last], commentSigns) && strings.ContainsAny(line[last-1:last], "=,") && strings.ContainsAny(line[last:], ",=;") {
		return line[last:]
	}
	return ""
}

func (r *bindingsReader) readHeading(line string) error {
	for _, s := range sections() {
		if sameName(line, s.String()) {
			if r.section = &s; s.pad {
				r.layout.separatePad(s.column)
			}
			return nil
		}
	}
	return fmt.Errorf("%.60q is neither a heading from %v to %v nor a line such as \"Up = W, ArrowUp\"",
		line, section{}, section{pad: true, column: MaxPlayers - 1})
}

// readControls gives a button the listed controls, beside those of any earlier line.
func (r *bindingsReader) readControls(button Button, list string) error {
	s, table := *r.section, &r.layout.table
	from, to := s.slots()
	if seen := &r.seen[from/firstPadSlot][s.column]; !seen.Has(button) {
		*seen |= 1 << button
		for slot := from; slot < to; slot++ {
			table[slot][s.column] &^= 1 << button
		}
	}
	controls, err := parseControls(list)
	if err != nil {
		return err
	}
	for _, c := range controls {
		if c.slot() < from || c.slot() >= to {
			return fmt.Errorf("%v does not belong under %v", c, s)
		}
		table[c.slot()][s.column] |= 1 << button
	}
	return nil
}

// parseControls reads names or labels between commas, or names between spaces.
func parseControls(list string) (controls []Control, err error) {
	for item := range strings.SplitSeq(strings.ReplaceAll(list, `"`, " "), ",") {
		item = strings.TrimSpace(item)
		c, notOne := parseControl(item)
		if notOne == nil {
			controls = append(controls, c)
			continue
		}
		for name := range strings.FieldsSeq(item) {
			if c, err = parseControl(name); err != nil {
				return nil, notOne
			}
			controls = append(controls, c)
		}
	}
	return controls, nil
}
