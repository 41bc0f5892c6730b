package asset_test

import (
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
)

func TestAMissingFileNamesItsNamesake(t *testing.T) {
	files := fstest.MapFS{"art/Star.png": {}}
	for _, name := range []string{"Star.png", "art/star.png", `art\Star.png`, "game/art/Star.png"} {
		_, err := asset.Bytes(files, name)
		require.EqualError(t, err, "asset: load "+name+": file does not exist; did you mean art/Star.png?")
		require.ErrorIs(t, err, fs.ErrNotExist)
	}
	_, err := asset.Bytes(files, "moon.png")
	require.EqualError(t, err, "asset: load moon.png: file does not exist")
}

func TestANameThatNoFileSystemTakesIsExplained(t *testing.T) {
	for _, name := range []string{"./asset.go", "/asset.go", "../asset/asset.go"} {
		_, err := asset.Bytes(os.DirFS("."), name)
		require.ErrorContains(t, err, `a name is a path such as "art/hero.png"`)
		require.ErrorIs(t, err, fs.ErrInvalid)
	}
}
