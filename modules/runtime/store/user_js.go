package store

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"syscall/js"
)

// User returns the current user's store for the game with the given name: a [Dir] under
// [os.UserConfigDir] or, in a browser, part of the site's local storage. If the name is
// empty, the name of the program or the page is used.
//
// Nothing is created until the store is used. If the system has no place for it, every
// call returns an error that says so.
func User(game string) Store {
	if location := js.Global().Get("location"); game == "" && location.Truthy() {
		game = strings.TrimSuffix(location.Get("pathname").String(), "index.html")
	}
	return browser("hosanna/" + escape(game) + "/")
}

// browser is a Store in the items of localStorage whose keys have this prefix.
// An item is a string, so values are in base64. Setting one is atomic.
type browser string

// withStorage calls use with localStorage, and turns an exception into an error.
func withStorage(use func(storage js.Value) error) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			cause := fs.ErrPermission
			if thrown.Get("name").String() == "QuotaExceededError" {
				cause = ErrFull
			}
			err = fmt.Errorf("%w in the browser's storage: %w", cause, thrown)
		default:
			panic(thrown)
		}
	}()
	// Where storage is forbidden the getter itself throws, and Go catches only what a call throws.
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	if !storage.Truthy() {
		return fmt.Errorf("%w: the browser's storage is turned off", fs.ErrPermission)
	}
	return use(storage)
}

func (b browser) key(name string) string { return string(b) + escape(name) }

func (b browser) Load(name string) (data []byte, err error) {
	found := false
	err = withStorage(func(storage js.Value) (err error) {
		item := storage.Call("getItem", b.key(name))
		if found = !item.IsNull(); found {
			data, err = base64.StdEncoding.DecodeString(item.String())
		}
		return err
	})
	switch {
	case err != nil:
		return nil, failed("loading", name, err)
	case !found:
		return nil, fs.ErrNotExist
	}
	return data, nil
}

func (b browser) Save(name string, data []byte) error {
	return failed("saving", name, withStorage(func(storage js.Value) error {
		err := checkSize(data)
		if err == nil {
			storage.Call("setItem", b.key(name), base64.StdEncoding.EncodeToString(data))
		}
		return err
	}))
}

func (b browser) Delete(name string) error {
	return failed("deleting", name, withStorage(func(storage js.Value) error {
		storage.Call("removeItem", b.key(name))
		return nil
	}))
}

func (b browser) List() (names []string, err error) {
	err = withStorage(func(storage js.Value) error {
		for i := range storage.Get("length").Int() {
			escaped, ours := strings.CutPrefix(storage.Call("key", i).String(), string(b))
			if name, ok := unescape(escaped); ours && ok {
				names = append(names, name)
			}
		}
		return nil
	})
	slices.Sort(names)
	return names, failed("listing", string(b), err)
}
