//go:build e2e

// Package browser opens pages in a headless Chromium, and runs Go programs and
// tests there, built for WebAssembly.
//
// The browser is the one that the variable HOSANNA_CHROMIUM names, or else
// chromium or google-chrome on the PATH. Each page costs a browser of its own,
// with a fresh profile, that reaches only the loopback interface and ends with
// the test.
package browser

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// lifetime bounds a page, so that a hung program fails its test.
const lifetime = 3 * time.Minute

// InsecureHost is a name for 127.0.0.1 that the browser does not trust as it
// does that address, so its pages are like those of any host on plain http.
const InsecureHost = "plain.test"

// Page is a browser tab.
type Page struct {
	// Context drives the tab with chromedp, for what the methods do not cover.
	Context context.Context

	t       testing.TB
	mu      sync.Mutex
	console strings.Builder
}

// Open starts the program in the file wasm, with args as its command line. It
// returns once the page has loaded, which may be before the program has begun.
func Open(t testing.TB, wasm string, args ...string) *Page {
	t.Helper()
	url := Serve(t, wasm, args...)
	p := New(t)
	p.Do(chromedp.Navigate(url))
	return p
}

// New returns an empty tab. A test that fails has the console added to its log.
func New(t testing.TB) *Page {
	t.Helper()
	// Not t.Context, which ends before the cleanups can close the browser politely.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), lifetime)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx,
		chromedp.ExecPath(findChromium(t)),
		chromedp.UserDataDir(t.TempDir()),
		chromedp.WindowSize(1280, 800),
		chromedp.Flag("headless", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-first-run", true),
		chromedp.Flag("disable-background-networking", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true),
		chromedp.Flag("host-resolver-rules", "MAP "+InsecureHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("disable-audio-output", true),
		chromedp.Flag("use-angle", "swiftshader"), // WebGL with no GPU
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to sandbox as root
	)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)

	p := &Page{Context: ctx, t: t}
	messages := chromedp.Console(ctx)
	var collecting sync.WaitGroup
	collecting.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			p.mu.Lock()
			p.console.WriteString(message.Text + "\n")
			p.mu.Unlock()
		}
	})
	t.Cleanup(func() {
		_ = chromedp.Cancel(ctx) // lets the browser finish with its profile; cancel kills one that will not
		cancel()
		collecting.Wait()
		if t.Failed() {
			t.Logf("browser console:\n%s", p.Console())
		}
	})
	return p
}

func findChromium(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("HOSANNA_CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatal("no Chromium on the PATH: install the package chromium, or name a browser in HOSANNA_CHROMIUM")
	return ""
}

// Console returns the console so far, a line for each message: the program's
// output, uncaught exceptions and the browser's own complaints.
func (p *Page) Console() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.console.String()
}

// WaitFor waits until the console holds text. It fails the test if the program
// exits first.
func (p *Page) WaitFor(text string) {
	p.t.Helper()
	for {
		console := p.Console()
		if strings.Contains(console, text) {
			return
		}
		require.NotContains(p.t, console, exitMessage, "waiting for %q", text)
		require.NoError(p.t, p.Context.Err(), "waiting for %q", text)
		time.Sleep(20 * time.Millisecond)
	}
}

// Wait waits until the program has exited and all its output is in the console,
// and returns its exit status.
func (p *Page) Wait() int {
	p.t.Helper()
	p.WaitFor(exitMessage)
	return Evaluate[int](p, "exitStatus")
}
