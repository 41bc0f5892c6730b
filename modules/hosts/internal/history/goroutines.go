package history

import (
	"bytes"
	"path"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"time"
)

const (
	engine    = "github.com/hosanna-go/hosanna/modules/"
	createdBy = "created by "
)

// hostsOwn starts the names of the engine's functions, and of those that its
// window, sound and decoders run on.
var hostsOwn = []string{
	engine, "github.com/hajimehoshi/", "github.com/ebitengine/", "github.com/jfreymuth/", "github.com/jezek/",
	"github.com/godbus/", "github.com/klauspost/compress/",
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
	const patience = 50
	place, sure := g.look()
	for try := 0; !sure && try < patience; try++ {
		time.Sleep(time.Millisecond)
		place, sure = g.look()
	}
	if !bytes.HasSuffix(place, []byte(g.answer)) || (place == nil) != (g.answer == "") {
		if g.answer = ""; place != nil {
			g.answer = path.Base(string(place))
		}
	}
	return g.answer
}

// look is not sure of a goroutine that a WaitGroup or the like has started, if that
// has yet to reach its function.
func (g *goroutines) look() (place []byte, sure bool) {
	n := runtime.Stack(g.stacks, true)
	for ; n == len(g.stacks); n = runtime.Stack(g.stacks, true) {
		g.stacks = make([]byte, 2*n)
	}
	_, others, _ := bytes.Cut(g.stacks[:n], []byte("\n\n")) // the caller's own comes first
	for sure = true; len(others) > 0; {
		var stack []byte
		stack, others, _ = bytes.Cut(others, []byte("\n\n"))
		_, creator, created := bytes.Cut(stack, []byte("\n"+createdBy))
		if !created || starts(creator, "testing.") {
			continue // it is the main goroutine, or a test's, and waits for the host
		}
		switch function, place := g.outermost(stack); {
		case function == nil:
			grouped := starts(creator, "sync.") || starts(creator, "golang.org/x/sync/")
			sure = sure && (!grouped || !bytes.Contains(stack, []byte("[runnable")))
		case !isHosts(function, place):
			return place, true
		}
	}
	return nil, sure
}

// outermost returns the function that tells whose a goroutine is: the last in its
// trace that is not of Go's own libraries.
func (g *goroutines) outermost(stack []byte) (function, place []byte) {
	var name []byte
	for line := range bytes.Lines(stack) {
		file, isFile := bytes.CutPrefix(bytes.TrimRight(line, "\n"), []byte("\t"))
		if !isFile {
			name = bytes.TrimPrefix(line, []byte(createdBy))
		} else if !starts(name, "golang.org/x/") && !g.isStandard(name) {
			function = name
			place, _, _ = bytes.Cut(file, []byte(" +0x"))
		}
	}
	return function, place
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
	return slices.ContainsFunc(hostsOwn, func(prefix string) bool { return starts(function, prefix) }) &&
		!starts(function, engine+"hs2d/loading.") && !bytes.Contains(place, []byte("_test.go:"))
}

func starts(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}
