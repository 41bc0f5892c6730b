package variant_test

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

func TestConstantsFollowTheBuildTags(t *testing.T) {
	info, ok := debug.ReadBuildInfo()
	require.True(t, ok)
	var tags []string
	for _, setting := range info.Settings {
		if setting.Key == "-tags" {
			tags = strings.Split(setting.Value, ",")
		}
	}
	dev, telemetry := slices.Contains(tags, "hosanna_dev"), slices.Contains(tags, "hosanna_telemetry")

	names := map[[2]bool]string{
		{false, false}: "release",
		{true, false}:  "dev",
		{false, true}:  "telemetry",
		{true, true}:   "dev-telemetry",
	}
	assert.Equal(t, []any{dev, telemetry, names[[2]bool{dev, telemetry}]}, []any{variant.Dev, variant.Telemetry, variant.Name})
}

func Example() {
	fmt.Println("this is a", variant.Name, "build")
	if variant.Dev {
		fmt.Println("this line and its text are in dev builds only")
	}
}
