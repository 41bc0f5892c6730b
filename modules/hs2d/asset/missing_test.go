package asset_test

import (
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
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
	for _, name := range []string{"/asset.go", "../asset/asset.go"} {
		_, err := asset.Bytes(os.DirFS("."), name)
		require.ErrorContains(t, err, `a name is a path such as "art/hero.png"`)
		require.ErrorIs(t, err, fs.ErrInvalid)
	}
}

func TestANameMayHaveDotsInIt(t *testing.T) {
	for _, name := range []string{"./art/star.png", "maps/../art/star.png", "art//star.png"} {
		data, err := asset.Bytes(fstest.MapFS{"art/star.png": {Data: []byte("star")}}, name)
		require.NoError(t, err)
		require.Equal(t, "star", string(data))
	}
}

func TestASheetThatIsMissingCanBeUsedUntilTheErrorIsChecked(t *testing.T) {
	load := asset.NewLoader(fstest.MapFS{})
	sheet := load.Sheet("hero.png", sprite.Grid{Width: 8, Height: 8})
	require.Nil(t, sheet.Frame(2))
	require.Empty(t, sheet.Frames())
	require.ErrorIs(t, load.Err(), fs.ErrNotExist)
}
