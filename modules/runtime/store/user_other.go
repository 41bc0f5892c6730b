//go:build !js

package store

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
)

// User returns the current user's store for the game with the given name: a [Dir] under
// [os.UserConfigDir] or, in a browser, part of the site's local storage. If the name is
// empty, the name of the program or the page is used.
//
// Nothing is created until the store is used. If the system has no place for it, every
// call returns an error that says so.
func User(game string) Store {
	config, err := os.UserConfigDir()
	if err != nil {
		return nowhere{fmt.Errorf("store: the user has no configuration directory: %w", err)}
	}
	return Dir(filepath.Join(config, dirName(cmp.Or(game, strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")))))
}

// dirName is as much of a game's name as is safe anywhere, for a person to know
// it by, and a checksum of all of it to keep games apart.
func dirName(game string) string {
	const longest = 40
	words := strings.FieldsFunc(strings.ToLower(game), func(r rune) bool { return !plain(r) })
	return fmt.Sprintf("%.*s-%08x", longest, cmp.Or(strings.Join(words, "-"), "game"), crc32.ChecksumIEEE([]byte(game)))
}

// nowhere is a Store that can only fail.
type nowhere struct{ err error }

func (n nowhere) Load(string) ([]byte, error) { return nil, n.err }
func (n nowhere) Save(string, []byte) error   { return n.err }
func (n nowhere) Delete(string) error         { return n.err }
func (n nowhere) List() ([]string, error)     { return nil, n.err }
