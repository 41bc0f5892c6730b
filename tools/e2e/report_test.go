//go:build e2e

package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/e2e/internal/browser"
)

// brokenWords lists the words that are spread over more than one line.
const brokenWords = `(() => {
	const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
	while (texts.nextNode()) {
		for (const word of texts.currentNode.data.matchAll(/[A-Za-z]+/g)) {
			range.setStart(texts.currentNode, word.index);
			range.setEnd(texts.currentNode, word.index + word[0].length);
			if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) broken.push(word[0]);
		}
	}
	return broken;
})()`

func TestTheReportReadsOnAPhoneAndALinkOpensItsFrame(t *testing.T) {
	dir := t.TempDir()
	output, err := exec.CommandContext(t.Context(), "go", "run", "-tags=hosanna_telemetry", "./testdata/stutter", filepath.Join(dir, "index.html")).CombinedOutput()
	require.NoError(t, err, "%s", output)
	server := httptest.NewServer(http.FileServerFS(os.DirFS(dir)))
	defer server.Close()
	page := browser.New(t)
	page.Do(chromedp.EmulateViewport(390, 720), chromedp.Navigate(server.URL))

	// The first row is open from the start, and only a slow frame has a link.
	browser.Evaluate[bool](page, `row = document.querySelectorAll("details")[2], true`)
	require.False(t, browser.Evaluate[bool](page, "row.open"))
	browser.Evaluate[bool](page, `document.querySelector("a[href='#" + row.querySelector("[id]").id + "']").click(), true`)
	page.Until("row.open && row.getBoundingClientRect().top >= 0 && row.getBoundingClientRect().top < 100")

	browser.Evaluate[bool](page, `document.querySelectorAll("details").forEach(row => row.open = true), true`)
	assert.Empty(t, browser.Evaluate[[]string](page, brokenWords))
	assert.LessOrEqual(t, browser.Evaluate[int](page, "document.documentElement.scrollWidth"), 390)
}
