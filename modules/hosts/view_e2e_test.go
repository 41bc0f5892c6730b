//go:build e2e && linux

package hosts_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
)

func awaitOutput(t *testing.T, want, format string, args ...any) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if strings.Contains(xdotool(t, format, args...), want) {
			return
		}
	}
	require.Contains(t, xdotool(t, format, args...), want)
}

func TestAWidenedViewFillsTheWindowAndReplaysHeadless(t *testing.T) {
	for _, c := range []struct {
		mode, flag string
	}{
		{"wide", "-software"}, {"wide native", "-software"}, {"wide native", "-software=false"},
	} {
		t.Run(c.mode+c.flag, func(t *testing.T) {
			t.Setenv(childEnv, c.mode)
			recording := temp(t, "a.hsr")
			game, window := open(t, c.flag, "-window-size", "640x180", "-record", recording)
			game.await("view (64,48)")
			xdotool(t, "windowsize --sync %s 600 216", window)
			game.await("view (100,36)")
			awaitArea(t, window, testgame.Sky, image.Rect(0, 0, 600, 216))
			awaitArea(t, window, testgame.Square, image.Rect(0, 0, 48, 48))
			xdotool(t, "mousemove --window %s 570 60 click 1", window)
			assert.Equal(t, "mouse 0 down at 95.0,10.0", game.await("mouse"))
			askToClose(t, window)
			game.exits(0)
			assert.Regexp(t, `(?s)view \(128,36\).*view \(64,48\).*view \(100,36\)`, start(t, "-headless", "-replay", recording).exits(0))
		})
	}
}

func TestAGameEntersAndLeavesFullScreen(t *testing.T) {
	_, window := open(t)
	display := strings.Replace(xdotool(t, "getdisplaygeometry"), " ", "x", 1)
	xdotool(t, "key Prior")
	awaitOutput(t, display, "getwindowgeometry %s", window)
	xdotool(t, "windowfocus --sync %s key Prior", window)
	awaitOutput(t, "400x300", "getwindowgeometry %s", window)
}

func TestACapturedCursorStaysInTheWindowUntilItIsLetGo(t *testing.T) {
	game, window := open(t)
	xdotool(t, "windowmove --sync %s 100 100 mousemove --window %[1]s 50 50 key Next", window)
	game.await("key PageDown up")
	game.await("frame")
	assert.NotContains(t, xdotool(t, "mousemove 5 5 getmouselocation"), "x:5 y:5 ")
	xdotool(t, "key Insert")
	awaitOutput(t, "x:5 y:5 ", "mousemove 5 5 getmouselocation")
}

func TestEveryLetterIsTypedOnceAtALowTarget(t *testing.T) {
	game, _ := open(t, "-fps", "5")
	typed := func(text string) string {
		xdotool(t, "type --delay 3 %s.", text)
		var got strings.Builder
		for !strings.HasSuffix(got.String(), ".") {
			got.WriteString(strings.TrimPrefix(game.await("text"), "text "))
		}
		return strings.TrimSuffix(got.String(), ".")
	}
	press := func(key string) {
		xdotool(t, "key %s", key)
		game.await("key " + key + " down")
	}
	assert.Equal(t, "Hill", typed("Hill"))
	for range 2 {
		press("Home")
		// C would make the game panic, were it not text.
		assert.Equal(t, "the-quick-brown-fox-jumps", typed("the-quick-brown-fox-jumps"))
		press("End")
		assert.Equal(t, "9", typed("9"))
	}
}
