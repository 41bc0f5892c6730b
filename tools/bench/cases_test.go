// A case that needs a tag runs in a child that is built with it, so one variant tries them all.

//go:build !hosanna_dev && !hosanna_telemetry

package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBothSidesOfEveryCaseAgree(t *testing.T) {
	var out strings.Builder
	cases := slices.DeleteFunc(allCases(), func(c benchCase) bool { return c.slow })
	require.NoError(t, runCommand([]string{"-quick"}, cases, &out), out.String())
	assert.Equal(t, len(rowNames(cases...)), strings.Count(out.String(), "\n"))
}
