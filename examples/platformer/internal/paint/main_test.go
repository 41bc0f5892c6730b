package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestThePicturesOnDiskAreUpToDate(t *testing.T) {
	require.NoError(t, files().Check("../../game/assets/art"))
}
