package history

import (
	"bytes"
	"path"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
)

const engine = "github.com/hosanna-go/hosanna/modules/"

// hostsOwn starts the names of the engine's functions, and of those that its
// window, sound and decoders run on.
var hostsOwn = []string{
	engine, "github.com/hajimehoshi/", "github.com/ebitengine/", "github.com/jfreymuth/", "github.com/jezek/",
	"github.com/godbus/", "github.com/klauspost/compress/", "golang.org/x/",
}

// goroutines finds those that the game has started. No snapshot is safe beside one:
// there is no telling which values it uses or under which lock, and to read a map
// while it is written ends the process.
type goroutines struct {
	module string // the first element of the main module's path
	stacks []byte

	// The last answer holds until a goroutine starts or ends.
	sample  [1]metrics.Sample
	created uint64
	count   int
	answer  string
}

func newGoroutines() *goroutines {
	g := &goroutines{stacks: make([]byte, 64<<10)}
	g.sample[0].Name = "/sched/goroutines-created:goroutines"
	if build, ok := debug.ReadBuildInfo(); ok {
		g.module, _, _ = strings.Cut(build.Main.Path, "/")
	}
	return g
}

// find returns a file and line of one of them, or "". A nil g finds none.
func (g *goroutines) find() string {
	if g == nil {
		return ""
	}
	metrics.Read(g.sample[:])
	created, count := g.sample[0].Value.Uint64(), runtime.NumGoroutine()
	if created == g.created && count == g.count {
		return g.answer
	}
	g.created, g.count = created, count
	n := runtime.Stack(g.stacks, true)
	for ; n == len(g.stacks); n = runtime.Stack(g.stacks, true) {
		g.stacks = make([]byte, 2*n)
	}
	var place []byte
	_, others, _ := bytes.Cut(g.stacks[:n], []byte("\n\n")) // the caller's own comes first
	for len(others) > 0 && place == nil {
		var stack []byte
		stack, others, _ = bytes.Cut(others, []byte("\n\n"))
		place = g.gamePlace(stack)
	}
	if !bytes.HasSuffix(place, []byte(g.answer)) || (place == nil) != (g.answer == "") {
		if g.answer = ""; place != nil {
			g.answer = path.Base(string(place))
		}
	}
	return g.answer
}

// gamePlace reads a goroutine's trace. Its outermost function that is not of the
// standard library tells whose it is, and if that is the game's, where.
func (g *goroutines) gamePlace(stack []byte) (place []byte) {
	const creator = "created by "
	if !bytes.Contains(stack, []byte("\n"+creator)) || bytes.Contains(stack, []byte("\n"+creator+"testing.")) {
		return nil // it is the main goroutine, or a test's, and waits for the host
	}
	var function []byte
	for line := range bytes.Lines(stack) {
		file, isFile := bytes.CutPrefix(bytes.TrimRight(line, "\n"), []byte("\t"))
		if !isFile {
			function = bytes.TrimPrefix(line, []byte(creator))
		} else if !g.isStandard(function) {
			if place, _, _ = bytes.Cut(file, []byte(" +0x")); isHosts(function, place) {
				place = nil
			}
		}
	}
	return place
}

func (g *goroutines) isStandard(function []byte) bool {
	name, _, _ := bytes.Cut(function, []byte("("))
	root, _, nested := bytes.Cut(name, []byte("/"))
	if !nested {
		root, _, _ = bytes.Cut(root, []byte("."))
	}
	return !bytes.Contains(root, []byte(".")) && string(root) != "main" && string(root) != g.module
}

// isHosts is false for a loading scene's goroutine, which does the game's work.
func isHosts(function, place []byte) bool {
	starts := func(prefix string) bool {
		return len(function) > len(prefix) && string(function[:len(prefix)]) == prefix
	}
	return slices.ContainsFunc(hostsOwn, starts) && !starts(engine+"hs2d/loading.") && !bytes.Contains(place, []byte("_test.go:"))
}
