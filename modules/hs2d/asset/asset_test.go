package asset_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

func encode(t *testing.T, write func(io.Writer, image.Image) error) *fstest.MapFile {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, 16, 8))
	img.Set(3, 2, gfx.White)
	var out bytes.Buffer
	require.NoError(t, write(&out, img))
	return &fstest.MapFile{Data: out.Bytes()}
}

// claiming returns a small PNG whose header states another size.
func claiming(t *testing.T, width, height uint32) *fstest.MapFile {
	t.Helper()
	file := encode(t, png.Encode)
	binary.BigEndian.PutUint32(file.Data[16:], width)
	binary.BigEndian.PutUint32(file.Data[20:], height)
	binary.BigEndian.PutUint32(file.Data[29:], crc32.ChecksumIEEE(file.Data[12:29]))
	return file
}

func TestGIFThatStoresOnlyAPartKeepsItsSizeAndPlace(t *testing.T) {
	part := image.NewPaletted(image.Rect(4, 2, 6, 3), color.Palette{color.White})
	var file bytes.Buffer
	require.NoError(t, gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{part}, Delay: []int{0}, Config: image.Config{Width: 16, Height: 8}}))
	img, err := asset.DecodeBytes(file.Bytes())
	require.NoError(t, err)
	assert.Equal(t, image.Rect(0, 0, 16, 8), img.Bounds())
	assert.Equal(t, color.RGBA{255, 255, 255, 255}, img.At(4, 2))
	assert.Equal(t, color.RGBA{}, img.At(3, 2))
}

func TestCommonFormatsLoadWhateverTheirName(t *testing.T) {
	for format, write := range map[string]func(io.Writer, image.Image) error{
		"png":  png.Encode,
		"bmp":  bmp.Encode,
		"gif":  func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) },
		"jpeg": func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: 100}) },
	} {
		l := asset.NewLoader(fstest.MapFS{"art/picture": encode(t, write)})
		texture := l.Image("art/picture")
		require.NoError(t, l.Err(), format)
		assert.Equal(t, image.Rect(0, 0, 16, 8), texture.Bounds(), format)
		assert.InDelta(t, 255, texture.Pixels().RGBAAt(3, 2).G, 4, format)
	}
}

func TestFailureNamesTheFileOnceAndTheCause(t *testing.T) {
	fsys := fstest.MapFS{
		"text.png": {Data: []byte("not a picture")},
		"cut.png":  {Data: encode(t, png.Encode).Data[:50]},
		"wide.png": claiming(t, 100_000, 1),
		"huge.png": claiming(t, 16_000, 16_000),
		"dir.png":  {Mode: fs.ModeDir},
	}
	for name, cause := range map[string]string{
		"text.png": "unknown format; PNG, JPEG", "cut.png": "png: invalid format", "wide.png": "100000×1",
		"huge.png": "16000×16000; it can have at most 67108864 pixels", "dir.png": "invalid argument", "gone.png": "does not exist",
	} {
		l := asset.NewLoader(fsys)
		assert.Nil(t, l.Image(name))
		err := l.Err()
		require.ErrorContains(t, err, cause)
		assert.Equal(t, 1, strings.Count(err.Error(), name), err)
	}
	_, err := asset.Bytes(fsys, "gone.png")
	require.ErrorIs(t, err, fs.ErrNotExist)
	_, err = asset.Bytes(nil, "any")
	require.EqualError(t, err, "asset: load any: the file system is nil")
}

func TestOversizedFileIsRefused(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(dir+"/big", nil, 0o600))
	require.NoError(t, os.Truncate(dir+"/big", asset.MaxFileSize+1))
	_, err := asset.Bytes(os.DirFS(dir), "big")
	require.EqualError(t, err, "asset: load big: the file is larger than the limit of 268435456 bytes")
}

func TestLoaderSharesImages(t *testing.T) {
	l := asset.NewLoader(fstest.MapFS{"hero.png": encode(t, png.Encode), "go.ttf": {Data: goregular.TTF}})
	grid := sprite.Grid{Width: 8, Height: 8}
	texture, sheet, font := l.Image("hero.png"), l.Sheet("hero.png", grid), l.Font("go.ttf", 20)
	walk := l.Animation(sheet, sprite.Loop, time.Second, 1, 0)
	glyphs, data := l.BitmapFont("hero.png", text.Grid{Width: 4, Height: 8}), asset.Load(l, asset.Bytes, "go.ttf")
	require.NoError(t, l.Err())
	assert.Equal(t, 8.0, glyphs.LineHeight())
	assert.Equal(t, goregular.TTF, data)
	assert.Same(t, texture, sheet.Frame(1).Image)
	assert.Same(t, texture, l.Frame("hero.png").Image)
	assert.Equal(t, sheet.Frame(1), walk.At(0))
	assert.InDelta(t, 23, font.LineHeight(), 1)
}

func TestLoaderReportsEveryFailure(t *testing.T) {
	fsys := fstest.MapFS{"hero.png": encode(t, png.Encode)}
	l := asset.NewLoader(fsys)
	assert.Nil(t, l.Frame("gone.png"))
	assert.Nil(t, l.Animation(l.Sheet("gone.png", sprite.Grid{}), sprite.Loop, time.Second))
	assert.Nil(t, l.Animation(l.Sheet("hero.png", sprite.Grid{Width: 8, Height: 8}), sprite.Loop, time.Second, 5))
	assert.Nil(t, l.Font("hero.png", 12))
	assert.Nil(t, l.Sheet("hero.png", sprite.Grid{Width: 32, Height: 32}))
	assert.Nil(t, l.BitmapFont("gone.png", text.Grid{}))
	assert.Nil(t, l.BitmapFont("hero.png", text.Grid{}))
	assert.Nil(t, asset.Load(l, asset.Bytes, "lost.txt"))
	lines := strings.Split(l.Err().Error(), "\n")
	require.Len(t, lines, 6)
	assert.Contains(t, lines[0], "gone.png")
	assert.Contains(t, lines[1], "hero.png: sprite: the animation names frame 5")
	assert.Contains(t, lines[2], "hero.png")
	assert.Contains(t, lines[3], "hero.png: sprite: Grid.Width×Height is 32×32")
	assert.Contains(t, lines[4], "hero.png: text: Grid.Width×Height is 0×0")
	assert.Contains(t, lines[5], "lost.txt")

	l = asset.NewLoader(fsys)
	assert.Nil(t, l.Animation(nil, sprite.Loop, time.Second))
	require.ErrorContains(t, l.Err(), "sheet is nil")
}
