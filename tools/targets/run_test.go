package targets

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestArgumentsSplitAtSpacesOutsideQuotes(t *testing.T) {
	args, err := splitArguments(` -png="C:\My Games\a.png"  '' "it's" é `)
	require.NoError(t, err)
	assert.Equal(t, []string{`-png=C:\My Games\a.png`, "", "it's", "é"}, args)

	_, err = splitArguments(`-title "open`)
	require.ErrorContains(t, err, "never closed")
}
