package dev

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/hosanna-go/hosanna/tools/targets/internal/golist"
)

// settleTime is the quiet that ends a save, which an editor may make in several steps.
const settleTime = 30 * time.Millisecond

// watcher tells which changes on the disk concern a game.
type watcher struct {
	*fsnotify.Watcher
	loop    *Loop
	sources sources

	assets  map[string]bool // those that were there at the last scan
	pending map[string]bool
	// contents holds a digest of each file as it last caused a build.
	contents map[string][sha256.Size]byte
}

func newWatcher(l *Loop) (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("dev: watching for changes: %w", err)
	}
	return &watcher{
		Watcher: events, loop: l,
		assets: map[string]bool{}, pending: map[string]bool{}, contents: map[string][sha256.Size]byte{},
	}, nil
}

func (w *watcher) close() { _ = w.Close() }

// scan watches the project's directories, and those of the packages that the game
// imports from anywhere but the module cache.
func (w *watcher) scan(ctx context.Context) error {
	p := w.loop.Project
	packages, err := golist.Run[goPackage](ctx, p.Shell, "-e", "-deps", "-tags="+p.Tags(w.loop.Variant), w.loop.Program.ImportPath)
	if err == nil {
		w.sources = sourcesOf(packages)
	}
	err = errors.Join(err, w.addTree(p.Shell.Dir, false))
	for _, dir := range w.sources.dirs {
		err = errors.Join(err, w.add(dir))
	}
	return err
}

func (w *watcher) add(dir string) error {
	if err := w.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("watching %s: %w", dir, err)
	}
	return nil
}

// addTree watches a directory and those below it, as fsnotify does not. The files
// of one that is new came too early for an event of their own.
func (w *watcher) addTree(root string, isNew bool) error {
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // gone meanwhile, or not ours to read
		case !entry.IsDir() && isNew && w.sources.has(name):
			w.pending[name] = true
		case !entry.IsDir() && isAsset(w.relative(name)):
			w.assets[name] = true
		case !entry.IsDir():
		case name != w.loop.Project.Shell.Dir && isIgnoredDir(entry.Name()):
			return fs.SkipDir
		default:
			return w.add(name)
		}
		return nil
	})
}

// note takes in an event, and reports whether changed may now find something. A new
// file is no asset of a game that is running, but may be what a failed one lacked.
func (w *watcher) note(event fsnotify.Event, failed bool) bool {
	name := event.Name
	if info, err := os.Lstat(name); err == nil && info.IsDir() {
		if event.Has(fsnotify.Create) {
			_ = w.addTree(name, true) // the next scan reports what cannot be watched
		}
		return len(w.pending) > 0
	}
	if event.Op == fsnotify.Chmod || w.isArgument(name) {
		return false
	}
	if w.sources.has(name) || w.assets[name] || failed && isAsset(w.relative(name)) {
		w.pending[name] = true
		return true
	}
	return false
}

// isArgument reports whether the game was told to write a file, as by -png out.png.
func (w *watcher) isArgument(name string) bool {
	outputs := []string{"png", "gif", "wav"}
	args := w.loop.Args
	for i, arg := range args {
		flag, value, joined := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if !joined && i+1 < len(args) {
			value = args[i+1]
		}
		if slices.Contains(outputs, flag) && (value == name || w.loop.Project.Path(filepath.ToSlash(value)) == name) {
			return true
		}
	}
	return false
}

// changed returns one of the files that have other contents than they had at the
// last build, or "" if there is none.
func (w *watcher) changed() (one string) {
	for _, name := range slices.Sorted(maps.Keys(w.pending)) {
		data, _ := os.ReadFile(name) // one that is gone counts as empty
		if digest := sha256.Sum256(data); digest != w.contents[name] {
			one, w.contents[name] = w.relative(name), digest
		}
	}
	clear(w.pending)
	return one
}

func (w *watcher) relative(name string) string {
	if rel, err := filepath.Rel(w.loop.Project.Shell.Dir, name); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return name
}
