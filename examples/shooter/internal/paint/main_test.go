package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheEmbeddedArtIsWhatTheGeneratorDraws(t *testing.T) {
	require.NoError(t, files().Check("../../game/art"))
}
