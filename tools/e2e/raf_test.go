//go:build e2e

package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/tools/e2e/internal/browser"
)

func TestTheLoopRunsOnAnimationFramesInChromium(t *testing.T) {
	wasm := browser.BuildTest(t, "github.com/hosanna-go/hosanna/modules/loop")

	page := browser.Open(t, wasm, "-test.v", "-test.run=^TestRAF|SameBits")
	assert.Zero(t, page.Wait())
	// These skip where there is no requestAnimationFrame, so a zero status is not enough.
	for _, test := range []string{
		"TestRAFFramesRunInsideTheBrowsersCallbackAndCarryItsTime",
		"TestRAFRequestsEndWithStopAndWhileIdle",
		"TestSchedulesHaveTheSameBitsOnEveryPlatform",
	} {
		assert.Contains(t, page.Console(), "--- PASS: "+test)
	}

	refused := browser.Open(t, wasm, "-no-such-flag")
	assert.Equal(t, 2, refused.Wait(), "a failure in the browser reaches this test")
}
