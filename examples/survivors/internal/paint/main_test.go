package main

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheFilesOnDiskAreUpToDate(t *testing.T) {
	pictures, texts := files()
	require.NoError(t, pictures.Check("../../game/assets"))
	require.NoError(t, texts.Check("../../game/assets"))
}
