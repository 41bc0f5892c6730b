package tiled_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

func TestAMissingFileNamesItsNamesake(t *testing.T) {
	// Windows and macOS ignore case, so Tiled opens this map there.
	files := fstest.MapFS{
		"art/one.tmx": {Data: []byte(`<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
			<tileset firstgid="1" source="tiles.tsx"/></map>`)},
		"art/Tiles.tsx": {},
	}
	for name, meant := range map[string]string{"one.tmx": "art/one.tmx", `art\one.tmx`: "art/one.tmx", "art/one.tmx": "art/Tiles.tsx"} {
		_, err := tiled.Load(files, name)
		require.ErrorContains(t, err, "file does not exist; did you mean "+meant+"?")
		require.ErrorIs(t, err, fs.ErrNotExist)
	}
}
