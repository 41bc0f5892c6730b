// Package keep holds the examples' scores and settings from one run to the next.
package keep

import (
	"errors"
	"io/fs"
	"log"
	"strconv"
	"strings"

	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// Number is a whole number in a store, as text. A store that fails costs the
// player a line in the log, and never the game.
type Number struct {
	store store.Store // nil if it could not be read, so that what it has is not written over
	name  string
	saved int
	text  [20]byte
}

// Load returns the number saved under a name, or else fallback. The first run
// saves that, so that the player can find the file and no later save is the first.
func (n *Number) Load(from store.Store, name string, fallback int) int {
	*n = Number{store: from, name: name, saved: fallback}
	text, err := from.Load(name)
	if errors.Is(err, fs.ErrNotExist) {
		n.write(fallback)
	} else if err != nil {
		log.Print(err)
		n.store = nil
	} else if value, err := strconv.Atoi(strings.TrimSpace(string(text))); err != nil {
		log.Printf("the saved %q is not a number, and counts as %d", name, fallback)
	} else {
		n.saved = value
	}
	return n.saved
}

// Save saves value, if it has changed.
func (n *Number) Save(value int) {
	if value != n.saved && n.store != nil {
		n.write(value)
	}
}

func (n *Number) write(value int) {
	n.saved = value
	if err := n.store.Save(n.name, strconv.AppendInt(n.text[:0], int64(value), 10)); err != nil {
		log.Print(err)
	}
}
