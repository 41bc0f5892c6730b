package snapshot

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// depth says how much of a value is saved.
type depth uint8

const (
	deep    depth = iota // the value and all that it reaches
	shallow              // the value alone
	leftOut              // nothing
)

// depthOfField reads a field's tag.
func depthOfField(owner reflect.Type, f reflect.StructField) (depth, error) {
	switch tag := f.Tag.Get("snapshot"); tag {
	case "":
		return deep, nil
	case "shallow":
		return shallow, nil
	case "-":
		return leftOut, nil
	default:
		return leftOut, fmt.Errorf(`snapshot: the tag of %v.%s is %q; it must be "-" or "shallow"`, owner, f.Name, tag)
	}
}

// depthOfType says how much is saved of a value that is held directly.
func depthOfType(t reflect.Type) depth {
	switch {
	case t.Kind() != reflect.Struct:
		return deep
	case isMarked(t), holdsSync(t) && isSystem(t):
		return leftOut
	case isSystem(t):
		return shallow
	}
	return deep
}

// worthFollowing reports whether a pointer to t leads to anything to save.
func worthFollowing(t reflect.Type) bool {
	return t.Size() > 0 && !isScreen(t) && (depthOfType(t) == deep || t == reflect.TypeFor[time.Time]())
}

func isMarked(t reflect.Type) bool {
	for f := range t.Fields() {
		if f.Name == "_" && f.Tag.Get("snapshot") == "-" {
			return true
		}
	}
	return false
}

// isScreen reports whether t is a screen of anyone's making. A type that merely
// embeds one is not.
func isScreen(t reflect.Type) bool {
	screen := reflect.TypeFor[gfx.Screen]()
	if t.Kind() != reflect.Struct || !reflect.PointerTo(t).Implements(screen) {
		return false
	}
	for f := range t.Fields() {
		if f.Anonymous && f.Type.Implements(screen) {
			return false
		}
	}
	return true
}

// isSystem reports whether t is a struct of a package whose values stand for
// things outside the program's memory, or belong to Go's runtime.
func isSystem(t reflect.Type) bool {
	path := t.PkgPath()
	if path == "sync/atomic" || path == "sync" && t.Name() == "Once" {
		return false // these are data: a Once must be undone along with what it did
	}
	return slices.ContainsFunc([]string{
		"archive", "bufio", "compress", "context", "crypto", "database", "embed", "encoding", "expvar", "flag", "html",
		"internal", "io", "log", "net", "os", "plugin", "reflect", "regexp", "runtime", "sync", "syscall", "testing",
		"text", "time", "unique", "weak", "github.com/hajimehoshi/ebiten", "github.com/ebitengine",
	}, func(tree string) bool { return strings.HasPrefix(path+"/", tree+"/") })
}

// holdsSync reports whether t is, or directly holds, a type of package sync.
func holdsSync(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	for f := range t.Fields() {
		if holdsSync(f.Type) {
			return true
		}
	}
	return t.PkgPath() == "sync"
}
