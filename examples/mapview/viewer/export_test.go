package viewer_test

import (
	"encoding/csv"
	"fmt"
	"image"
	"image/draw"
	"log"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/mapview/viewer"
	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

func ExamplePicture() {
	m, err := tiled.LoadFile("testdata/pond.tmx")
	if err != nil {
		log.Fatal(err)
	}
	img, err := viewer.Picture(m)
	fmt.Println(img.Bounds(), err)
	// Output: (0,0)-(80,40) <nil>
}

func pond(t *testing.T) *tiled.Map {
	t.Helper()
	m, err := tiled.LoadFile("testdata/pond.tmx")
	require.NoError(t, err)
	return m
}

func read(t *testing.T, file string) *image.RGBA {
	t.Helper()
	img, err := asset.Decode(os.DirFS(filepath.Dir(file)), filepath.Base(file))
	require.NoError(t, err)
	out := image.NewRGBA(img.Bounds())
	draw.Draw(out, out.Rect, img, image.Point{}, draw.Src)
	return out
}

// requireMatch allows a difference of 3 in each premultiplied channel.
func requireMatch(t *testing.T, want, got *image.RGBA) {
	t.Helper()
	require.Equal(t, want.Rect, got.Rect)
	for i := range want.Pix {
		if d := int(want.Pix[i]) - int(got.Pix[i]); max(d, -d) > 3 {
			x, y := i%want.Stride/4, i/want.Stride
			t.Fatalf("pixel (%d, %d) is %v, not %v", x, y, got.At(x, y), want.At(x, y))
		}
	}
}

// pond.png is from Tiled 1.8.2: tmxrasterizer --hide-layer crates.
func TestExportHasNoObjectsBackgroundOrParallax(t *testing.T) {
	file := filepath.Join(t.TempDir(), "out.png")
	m := pond(t)
	require.NoError(t, viewer.Export(m, file))
	requireMatch(t, read(t, "testdata/pond.png"), read(t, file))
	assert.Len(t, m.Layer("crates").Objects, 1, "the map is as it was")
}

// mist.png is from the same tmxrasterizer.
func TestExportOfManyFaintLayersLooksAsInTiled(t *testing.T) {
	m, err := tiled.LoadFile("testdata/mist.tmx")
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "out.png")
	require.NoError(t, viewer.Export(m, file))
	requireMatch(t, read(t, "testdata/mist.png"), read(t, file))
}

func TestExportRoundsPartlyTransparentColoursToTheNearestLevel(t *testing.T) {
	m, err := tiled.LoadFile("testdata/mist.tmx")
	require.NoError(t, err)
	drawn, err := viewer.Picture(m)
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, viewer.Export(m, filepath.Join(dir, "out.png")))
	saved, err := asset.Decode(os.DirFS(dir), "out.png")
	require.NoError(t, err)
	require.IsType(t, &image.NRGBA{}, saved)
	for i, level := range saved.(*image.NRGBA).Pix {
		if alpha := drawn.Pix[i|3]; i%4 != 3 && alpha != 0 {
			require.InDelta(t, float64(drawn.Pix[i])*255/float64(alpha), level, 0.5, "byte %d", i)
		}
	}
}

func TestExportCanBeWiderThanAScreenAndStartBelowZero(t *testing.T) {
	m := pond(t)
	m.Cells.Min.X = -2175 // the pond lies across two panes
	got, err := viewer.Picture(m)
	require.NoError(t, err)
	m.Layer("sky").Visible, m.Cells.Min.X = false, 0
	want, err := viewer.Picture(m)
	require.NoError(t, err)
	for y := 10; y < 40; y++ {
		require.Equal(t, want.Pix[y*want.Stride:][:320], got.Pix[got.PixOffset(2175*8, y):][:320])
	}
}

func TestExportRefusesAHugePictureAndWritesNothing(t *testing.T) {
	m, file := pond(t), filepath.Join(t.TempDir(), "out.png")
	m.Cells.Max = image.Pt(100000, 100000)
	require.ErrorContains(t, viewer.Export(m, file), "800000×800000")
	m.Cells.Max = image.Pt(1<<20, 1)
	require.ErrorContains(t, viewer.Export(m, file), "8388608×8")
	assert.NoFileExists(t, file)
}

func TestExportRefusesLayersThatWouldTakeTooLongToPaint(t *testing.T) {
	m := pond(t)
	m.Cells.Max = image.Pt(1000, 1000)
	sky := *m.Layer("sky")
	sky.RepeatX, sky.RepeatY = true, true
	m.Layers = slices.Repeat([]*tiled.Layer{&sky}, 1000)
	_, err := viewer.Picture(m)
	assert.ErrorContains(t, err, "pixels to paint")
}

// The corpus is a folder of maps by others, with a cases.tsv of three columns:
// the map; match, load or refuse; and the picture to match or the orientation.
func TestPublicMapsLookAsInTiled(t *testing.T) {
	corpus := os.Getenv("HOSANNA_TILED_CORPUS")
	if corpus == "" {
		t.Skip("HOSANNA_TILED_CORPUS is not set")
	}
	for _, row := range append(cases(t, corpus, "cases.tsv"), cases(t, corpus, "other-grids.tsv")...) {
		name, expect, detail := row[0], row[1], row[2]
		t.Run(name, func(t *testing.T) {
			m, err := tiled.LoadFile(filepath.Join(corpus, name))
			if expect == "refuse" {
				require.ErrorContains(t, err, fmt.Sprintf("orientation is %q", detail))
				return
			}
			require.NoError(t, err)
			if expect == "load" {
				g, _ := view(t, m)
				assert.Greater(t, colours(g.Picture()), 10)
			}
			got, err := viewer.Picture(m)
			require.NoError(t, err)
			if expect != "load" {
				requireMatch(t, read(t, filepath.Join(corpus, detail)), got)
			}
		})
	}
}

// cases returns the rows of a table, without its header.
func cases(t *testing.T, corpus, name string) [][]string {
	t.Helper()
	file, err := os.Open(filepath.Join(corpus, name))
	require.NoError(t, err)
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma = '\t'
	rows, err := table.ReadAll()
	require.NoError(t, err)
	require.Greater(t, len(rows), 1)
	return rows[1:]
}

func colours(img *image.RGBA) int {
	seen := map[[4]uint8]bool{}
	for i := 0; i < len(img.Pix); i += 4 {
		seen[[4]uint8(img.Pix[i:])] = true
	}
	return len(seen)
}

func TestAnExportOverwritesNoFileOfTheMap(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	m, sources, err := tiled.LoadWithSources(filepath.Join(dir, "pond.tmx"))
	require.NoError(t, err)
	require.True(t, slices.ContainsFunc(sources, func(name string) bool { return filepath.Ext(name) == ".png" }), sources)
	require.Equal(t, "pond.tmx", filepath.Base(sources[0]))
	for _, name := range sources {
		require.ErrorContains(t, viewer.Export(m, name, sources...), "a file that the program reads and -export are both")
	}
	_, err = tiled.LoadFile(sources[0])
	require.NoError(t, err)
}
