//go:build hosanna_dev

package debug

import (
	"fmt"
	"log/slog"
	"path"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	// enginePrefix starts the name of every function that is not the game's.
	enginePrefix = "github.com/hosanna-go/hosanna/modules/"
	// maxMisuses bounds the memory of reports whose text is never the same twice.
	maxMisuses = 1024
	// noticeTime is how long a new report stays on screen with the overlay off.
	noticeTime = 5 * time.Second
)

// place is a line of source code.
type place struct {
	file string
	line int
}

// owner says whose code a function is.
type owner uint8

const (
	ownedByGame owner = iota
	ownedByEngine
	ownedByRuntime // the engine's package runtime
	ownedByHost
)

// caller is what is known of a program counter.
type caller struct {
	place
	owner owner
}

type report struct {
	place
	problem string
}

// misuseLog remembers what has been reported. Looking up a symbol allocates, so
// it remembers those too.
type misuseLog struct {
	callers  map[uintptr]caller
	reported map[report]bool
	notices  []notice
}

// notice is a report as it is shown on screen.
type notice struct {
	text string
	left time.Duration
}

// Misuse reports a programming mistake, and has no other effect. The report goes to
// log/slog's default logger and to the screen, with the file and line of the nearest
// caller outside the engine, once for each such line. After 1,024 different reports, new
// ones are ignored. To avoid allocating, pass a constant such as "pool: stale handle".
//
// On a nil *Tools, every call is logged and nothing is drawn.
//
//hosanna:release
func (t *Tools) Misuse(problem string) {
	if t == nil {
		t = new(Tools)
	}
	log := &t.misuses
	if log.reported == nil {
		log.callers, log.reported = map[uintptr]caller{}, map[report]bool{}
	}
	var calls [16]uintptr
	at := log.locate(calls[:runtime.Callers(2, calls[:])])
	if at == (place{}) {
		log.renew(problem)
	}
	if log.reported[report{at, problem}] || len(log.reported) == maxMisuses {
		return
	}
	log.reported[report{at, problem}] = true
	if at == (place{}) {
		log.notices = append(log.notices, notice{problem, noticeTime})
		slog.Warn("hosanna misuse", "problem", problem)
		return
	}
	log.notices = append(log.notices, notice{fmt.Sprintf("%s:%d: %s", path.Base(at.file), at.line, problem), noticeTime})
	slog.Warn("hosanna misuse", "problem", problem, "at", fmt.Sprintf("%s:%d", at.file, at.line))
}

// Misuses returns the reports so far, oldest first, each as "file:line: problem".
//
//hosanna:release
func (t *Tools) Misuses() (reports []string) {
	if t != nil {
		for _, n := range t.misuses.notices {
			reports = append(reports, n.text)
		}
	}
	return reports
}

// locate returns the innermost call that the game made. Where the engine met the
// problem on its own, the host's call of Tick is not at fault, so it returns the
// line that reported it. What a host reports is about no line.
func (l *misuseLog) locate(calls []uintptr) place {
	reporter := l.caller(calls[0])
	if reporter.owner == ownedByHost {
		return place{}
	}
	for _, pc := range calls {
		c := l.caller(pc)
		if c.owner == ownedByGame {
			return c.place
		}
		if c.owner == ownedByRuntime && reporter.owner != ownedByRuntime {
			break
		}
	}
	return reporter.place
}

func (l *misuseLog) caller(pc uintptr) caller {
	c, known := l.callers[pc]
	if known {
		return c
	}
	frame, _ := runtime.CallersFrames([]uintptr{pc}).Next()
	c.place = place{frame.File, frame.Line}
	if name, ours := strings.CutPrefix(frame.Function, enginePrefix); ours && !strings.HasSuffix(frame.File, "_test.go") {
		c.owner = ownedByEngine
		if strings.HasPrefix(name, "runtime.") {
			c.owner = ownedByRuntime
		} else if strings.HasPrefix(name, "hosts/") {
			c.owner = ownedByHost
		}
	}
	l.callers[pc] = c
	return c
}

// renew shows a host's report again, since it answers a key that was just pressed.
func (l *misuseLog) renew(text string) {
	if i := slices.IndexFunc(l.notices, func(n notice) bool { return n.text == text }); i >= 0 {
		l.notices = append(slices.Delete(l.notices, i, i+1), notice{text, noticeTime})
	}
}

// age counts down the time that notices have left on screen.
func (l *misuseLog) age(delta time.Duration) {
	for i := len(l.notices) - 1; i >= 0 && l.notices[i].left > 0; i-- {
		l.notices[i].left -= delta
	}
}

// fresh reports whether any notice has time left.
func (l *misuseLog) fresh() bool { return len(l.notices) > 0 && l.notices[len(l.notices)-1].left > 0 }
