//go:build !hosanna_dev && !hosanna_telemetry

package rules

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// The workspace's patterns pass over the template, since its directory's name begins with _.
func TestTheTemplateOfGenNewPassesItsOwnTests(t *testing.T) {
	require.NoError(t, project.Shell{Dir: root}.Quiet(t.Context(), "go", "test", "-vet=off", "-tags=hosanna_dev", "./tools/gen/internal/scaffold/_project"))
}
