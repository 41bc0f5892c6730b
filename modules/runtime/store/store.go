// Package store keeps a game's saves between runs, as named byte slices in a directory,
// in a browser's storage or in memory.
//
// A game uses the [Store] in its Env, which the host has chosen and whose results a
// recording captures. Every call does its I/O before it returns, and allocates. In a
// window a save does not wait for the disk to flush; see [Background].
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
)

// Store holds values by name. Any text is a name, and names that differ in any
// byte are different.
type Store interface {
	// Load returns a copy of a value, or [fs.ErrNotExist] if there is none.
	Load(name string) ([]byte, error)
	// Save replaces a value atomically: after an error, or if the process dies during
	// the call, the store has either the old value or the new one.
	Save(name string, data []byte) error
	// Delete removes a value. A value that does not exist is not an error.
	Delete(name string) error
	// List returns the names of all the values, sorted.
	List() ([]string, error)
}

// MaxSize is the most bytes that a value may have. A browser allows a site far
// less in all: usually 5 MB, which holds about 3.5 MB of values.
const MaxSize = 64 << 20

// ErrFull is wrapped by the error of a save for which there is no room. A store
// that may not be used at all gives errors that wrap [fs.ErrPermission].
var ErrFull = errors.New("there is no room")

func checkSize(data []byte) error {
	if len(data) > MaxSize {
		return fmt.Errorf("%w: the value has %d bytes, and the limit is %d", ErrFull, len(data), MaxSize)
	}
	return nil
}

// failed says what a store was doing when it met err, which may be nil.
func failed(doing, name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("store: %s %.80q: %w", doing, name, err)
}

// Memory is a Store that lasts as long as the map does. A test can write one as
// a literal, and look into it afterwards. It must not be nil.
type Memory map[string][]byte

// Load implements [Store].
func (m Memory) Load(name string) ([]byte, error) {
	data, ok := m[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	return append([]byte{}, data...), nil
}

// Save implements [Store].
func (m Memory) Save(name string, data []byte) error {
	err := checkSize(data)
	if m == nil {
		err = errors.New("the Memory is nil; make one with store.Memory{}")
	}
	if err == nil {
		m[name] = append([]byte{}, data...)
	}
	return failed("saving", name, err)
}

// Delete implements [Store].
func (m Memory) Delete(name string) error {
	delete(m, name)
	return nil
}

// List implements [Store].
func (m Memory) List() ([]string, error) { return slices.Sorted(maps.Keys(m)), nil }
