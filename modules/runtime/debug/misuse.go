//go:build hosanna_dev

package debug

import (
	"fmt"
	"log/slog"
	"path"
	"runtime"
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

// callPath is a problem and the innermost calls that led to it.
type callPath struct {
	problem string
	calls   [12]uintptr
}

// site is a problem and the line of the game that caused it.
type site struct {
	problem, file string
	line          int
}

// misuseLog remembers what has been reported. Paths are known without looking
// up any symbol, which is what keeps a repeat from allocating.
type misuseLog struct {
	paths   map[callPath]bool
	sites   map[site]bool
	notices []notice
}

// notice is a report as it is shown on screen.
type notice struct {
	text string
	left time.Duration
}

// Misuse reports that the game has used the engine wrongly, and changes nothing
// else. The problem should be a constant, or a string made beforehand, such as
// "pool: stale handle". It goes to log/slog's default logger and to the screen
// with the file and line of the nearest caller outside the engine, once for each
// line. After 1,024 different reports, new ones are ignored.
//
// A nil *Tools has no screen and no memory: it logs every call.
func (t *Tools) Misuse(problem string) {
	if t == nil {
		t = new(Tools)
	}
	log := &t.misuses
	from := callPath{problem: problem}
	n := runtime.Callers(2, from.calls[:])
	if log.paths[from] || len(log.paths) == maxMisuses {
		return
	}
	if log.paths == nil {
		log.paths, log.sites = map[callPath]bool{}, map[site]bool{}
	}
	log.paths[from] = true

	at := locate(from, n)
	if log.sites[at] {
		return
	}
	log.sites[at] = true
	log.notices = append(log.notices, notice{fmt.Sprintf("%s:%d: %s", path.Base(at.file), at.line, problem), noticeTime})
	slog.Warn("hosanna misuse", "problem", problem, "at", fmt.Sprintf("%s:%d", at.file, at.line))
}

// locate finds the innermost of n calls that the game made. If the engine made
// them all, it returns the one that reported the problem.
//
//go:noinline
func locate(from callPath, n int) site {
	frames := runtime.CallersFrames(from.calls[:n])
	reporter, more := frames.Next()
	frame := reporter
	for more && inEngine(frame) {
		frame, more = frames.Next()
	}
	if inEngine(frame) {
		frame = reporter
	}
	return site{from.problem, frame.File, frame.Line}
}

func inEngine(frame runtime.Frame) bool {
	return strings.HasPrefix(frame.Function, enginePrefix) && !strings.HasSuffix(frame.File, "_test.go")
}

// age counts down the time that notices have left on screen.
func (l *misuseLog) age(delta time.Duration) {
	for i := len(l.notices) - 1; i >= 0 && l.notices[i].left > 0; i-- {
		l.notices[i].left -= delta
	}
}

// fresh reports whether any notice has time left.
func (l *misuseLog) fresh() bool { return len(l.notices) > 0 && l.notices[len(l.notices)-1].left > 0 }
