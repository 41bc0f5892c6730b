package loop

import (
	"bytes"
	"runtime"
)

// stackHead returns the start of the caller's stack trace, split after "goroutine N".
func stackHead(size int) (goroutine, calls []byte) {
	trace := make([]byte, size)
	goroutine, calls, _ = bytes.Cut(trace[:runtime.Stack(trace, false)], []byte(" ["))
	return goroutine, calls
}

func (r *run) noteGoroutine() {
	goroutine, _ := stackHead(48)
	r.loop.mu.Lock()
	defer r.loop.mu.Unlock()
	r.goroutine = string(goroutine)
}

// inOwnCallback reports whether the latest run cannot finish until the caller has returned.
// A run that has yet to begin, or that a manual source pushes, has no goroutine of its own.
// The caller is then taken to be in it if it is in any run.
func (l *GameLoop) inOwnCallback() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.run == nil || l.run.finished || l.running() {
		return false
	}
	goroutine, calls := stackHead(64 << 10)
	if l.run.goroutine != "" {
		return l.run.goroutine == string(goroutine)
	}
	return bytes.Contains(calls, []byte("/loop.(*run)."))
}
