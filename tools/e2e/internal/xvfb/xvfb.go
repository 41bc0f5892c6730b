//go:build linux

// Package xvfb runs programs on an X server of a test's own, types into their
// windows and photographs them. The server takes a free display number, and it
// and the programs end with the test, even one that crashes.
package xvfb

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
)

// lifetime bounds a command, so that one that hangs fails its test.
const lifetime = 3 * time.Minute

// Display is a server with one 800×800 screen, no window manager, no sound and no saves.
type Display struct {
	t   testing.TB
	env []string
}

// Start returns once the server takes clients.
func Start(t testing.TB) *Display {
	t.Helper()
	d := &Display{t: t}
	server := d.command(need.Program(t, "Xvfb", "xvfb"),
		"-displayfd", "1", "-screen", "0", "800x800x24", "-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) } // it removes its socket
	server.SysProcAttr.Pdeathsig = syscall.SIGTERM
	var complaints bytes.Buffer
	server.Stderr = &complaints
	out, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })

	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v\n%s", server.Wait(), &complaints)
	}
	d.env = []string{
		"DISPLAY=:" + strings.TrimSpace(number), "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME=" + t.TempDir(),
		"PULSE_SERVER=unix:" + filepath.Join(t.TempDir(), "absent"), "ALSA_CONFIG_PATH=" + os.DevNull,
	}
	return d
}

func (d *Display) command(name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(d.t.Context(), lifetime)
	d.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = append(os.Environ(), d.env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

func (d *Display) xdotool(args ...string) *exec.Cmd {
	return d.command(need.Program(d.t, "xdotool", "xdotool"), args...)
}

func (d *Display) output(cmd *exec.Cmd) []byte {
	d.t.Helper()
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	require.NoError(d.t, err, "%s\n%s", cmd, &complaints)
	return output
}

// Process is a program that runs on a display.
type Process struct {
	display *Display
	cmd     *exec.Cmd
	log     string
	exited  chan struct{}
}

// Run starts a program. A test that fails has its output added to its log.
func (d *Display) Run(program string, args ...string) *Process {
	d.t.Helper()
	log, err := os.Create(filepath.Join(d.t.TempDir(), "log"))
	require.NoError(d.t, err)
	defer log.Close()
	p := &Process{display: d, cmd: d.command(program, args...), log: log.Name(), exited: make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr = log, log
	require.NoError(d.t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // Wait gives the status
		close(p.exited)
	}()
	d.t.Cleanup(func() {
		<-p.exited
		if d.t.Failed() {
			d.t.Logf("%s:\n%s", p.cmd, p.Output())
		}
	})
	return p
}

// Output returns all that the program has printed so far.
func (p *Process) Output() string {
	output, err := os.ReadFile(p.log)
	require.NoError(p.display.t, err)
	return string(output)
}

// Wait returns the program's exit status, which is -1 if a signal ended it.
func (p *Process) Wait() int {
	<-p.exited
	return p.cmd.ProcessState.ExitCode()
}

// Kill ends the program with SIGKILL.
func (p *Process) Kill() {
	p.display.t.Helper()
	require.NoError(p.display.t, p.cmd.Process.Kill())
	<-p.exited
}

// Window is a window that has the keyboard.
type Window struct {
	display *Display
	id      string
}

// Window waits for the window with a title, and gives it the focus.
func (p *Process) Window(title string) *Window {
	d := p.display
	d.t.Helper()
	w := &Window{display: d}
	need.Until(d.t, "a window opens", func() bool {
		select {
		case <-p.exited:
			d.t.Fatalf("%s exited with no window", p.cmd)
		default:
		}
		id, _ := d.xdotool("search", "--onlyvisible", "--name", "^"+regexp.QuoteMeta(title)+"$").Output()
		w.id = strings.TrimSpace(string(id))
		return w.id != ""
	})
	d.output(d.xdotool("windowfocus", "--sync", w.id))
	return w
}

// SetKey presses or releases a key, named by its DOM code: Space, KeyP, ArrowLeft.
func (w *Window) SetKey(code string, down bool) {
	w.display.t.Helper()
	keysym := strings.TrimPrefix(code, "Arrow")
	if letter, ok := strings.CutPrefix(code, "Key"); ok || code == "Space" {
		keysym = strings.ToLower(letter)
	}
	action := "keyup"
	if down {
		action = "keydown"
	}
	w.display.output(w.display.xdotool(action, keysym))
}

// Screenshot returns the window as a PNG.
func (w *Window) Screenshot() []byte {
	d := w.display
	d.t.Helper()
	return d.output(d.command(need.Program(d.t, "import", "imagemagick"), "-silent", "-window", w.id, "-quality", "10", "png24:-"))
}

// SetPlace moves and resizes the window.
func (w *Window) SetPlace(r image.Rectangle) {
	w.display.t.Helper()
	line := fmt.Sprintf("windowmove %s %d %d windowsize --sync %[1]s %[4]d %d", w.id, r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	w.display.output(w.display.xdotool(strings.Fields(line)...))
}

// Place returns where the window is.
func (w *Window) Place() image.Rectangle {
	d := w.display
	d.t.Helper()
	var id int
	var at, size image.Point
	geometry := string(d.output(d.xdotool("getwindowgeometry", "--shell", w.id)))
	_, err := fmt.Sscanf(geometry, "WINDOW=%d\nX=%d\nY=%d\nWIDTH=%d\nHEIGHT=%d", &id, &at.X, &at.Y, &size.X, &size.Y)
	require.NoError(d.t, err, geometry)
	return image.Rectangle{Min: at, Max: at.Add(size)}
}
