//go:build !hosanna_dev && !hosanna_telemetry

package lint

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/internal/projecttest"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

func TestOnlyPackagesWithFilesForTheBrowserAreLintedForIt(t *testing.T) {
	p := projecttest.Open(t, project.Config{}, `
-- page/page.go --
package page
-- page/page_js.go --
package page
-- page/page_js_test.go --
package page
-- server/server.go --
package server
-- server/lock.go --
//go:build !js
package server`)
	dirs, err := browserPackages(t.Context(), p, "")
	require.NoError(t, err)
	assert.Equal(t, []string{p.Path("page")}, dirs)
}
