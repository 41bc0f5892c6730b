package pixelart_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
)

func TestCheckNamesEachTextThatIsStaleOrMissing(t *testing.T) {
	dir, texts := t.TempDir(), pixelart.Texts{"a.tmx": "one"}
	require.NoError(t, texts.Write(dir))
	require.NoError(t, texts.Check(dir))
	err := pixelart.Texts{"a.tmx": "two", "b.json": ""}.Check(dir)
	require.ErrorContains(t, err, "a.tmx: it differs")
	require.ErrorContains(t, err, "b.json")
}
