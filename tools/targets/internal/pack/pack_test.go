//go:build !hosanna_dev && !hosanna_telemetry

package pack

import (
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/internal/projecttest"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

func TestTheVersionAndTimeComeFromGitIfItHasThem(t *testing.T) {
	env := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_COMMITTER_DATE=2026-03-04T05:06:08+02:00"}
	p := projecttest.Open(t, project.Config{Env: env}, "")
	after := func(git ...string) release {
		if len(git) > 0 {
			require.NoError(t, p.Shell.Quiet(t.Context(), "git", append([]string{"-c", "user.name=A", "-c", "user.email=a@example.com"}, git...)...))
		}
		r, err := describeRelease(t.Context(), p)
		require.NoError(t, err)
		return r
	}
	none := release{version: "0.0.0", time: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	assert.Equal(t, none, after())
	assert.Equal(t, none, after("init"))
	committed := time.Date(2026, 3, 4, 3, 6, 8, 0, time.UTC)
	assert.Equal(t, release{version: "0.0.0", time: committed}, after("commit", "--allow-empty", "-m", "One"))
	assert.Equal(t, release{"1.20.3", [3]uint16{1, 20, 3}, committed}, after("tag", "v1.20.3"))
	assert.Regexp(t, `^1\.20\.3-1-g[0-9a-f]{12}$`, after("commit", "--allow-empty", "-m", "Two").version)
	assert.Equal(t, "1.21", after("tag", "1.21").version)
	p.Config.Version = "2.1-beta"
	assert.Equal(t, release{"2.1-beta", [3]uint16{2, 1, 0}, committed}, after())

	for _, bad := range []string{"final", "1.0/../x", "1 0", "20260304"} {
		_, err := parseVersion(bad)
		require.ErrorContains(t, err, "Config.Version", bad)
	}
}

func TestAnyTitleStaysTextInTheApp(t *testing.T) {
	program := project.Program{Name: "x", ImportPath: "git.example.com/me/space_rocks", Title: `../Tom & Jérôme's <b>"Rock"</b>: 2?`}
	assert.Equal(t, "Tom & Jérôme's b Rock b 2.app", bundleName(program))
	assert.Equal(t, "x.app", bundleName(project.Program{Name: "x", Title: " ../?"}))
	assert.LessOrEqual(t, len(bundleName(project.Program{Title: strings.Repeat("🚀", 200)})), 255)

	data, err := infoPlist(program, release{version: "1.2-beta", numbers: [3]uint16{1, 2}})
	require.NoError(t, err)
	var plist struct {
		Keys   []string `xml:"dict>key"`
		Values []string `xml:"dict>string"`
	}
	require.NoError(t, xml.Unmarshal(data, &plist))
	for key, want := range map[string]string{
		"CFBundleName": program.Title, "CFBundleExecutable": "x", "CFBundleIdentifier": "com.example.git.me.space-rocks", "CFBundleVersion": "1.2.0",
	} {
		assert.Equal(t, want, plist.Values[slices.Index(plist.Keys, key)])
	}
	program.ID = "my game"
	_, err = infoPlist(program, release{})
	require.ErrorContains(t, err, `"my game"`)
}

func TestAnIconIsCentredAndScaledByArea(t *testing.T) {
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	wide := image.NewRGBA(image.Rect(0, 0, 3, 1))
	wide.Set(0, 0, red)
	wide.Set(1, 0, blue)
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, wide))
	name := t.TempDir() + "/icon.png"
	require.NoError(t, os.WriteFile(name, file.Bytes(), 0o644))
	c, err := loadIcon(project.Program{Icon: name})
	require.NoError(t, err)

	large := c.scaled(30)
	assert.Equal(t, []color.RGBA{{}, red, blue}, []color.RGBA{large.RGBAAt(9, 9), large.RGBAAt(9, 10), large.RGBAAt(10, 19)})
	assert.Equal(t, color.RGBA{R: 28, B: 28, A: 57}, c.scaled(1).RGBAAt(0, 0))

	require.NoError(t, os.WriteFile(name, []byte("GIF89a and so on"), 0o644))
	_, err = loadIcon(project.Program{Icon: name})
	require.ErrorContains(t, err, "icon.png is not a whole PNG file: png: invalid format")
}

func TestAnAppleIconHoldsAPictureOfEachKindsSize(t *testing.T) {
	data, err := icon{&image.RGBA{Pix: []byte{51, 17, 0, 51}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}}.icns()
	require.NoError(t, err)
	assert.Equal(t, binary.BigEndian.AppendUint32([]byte("icns"), uint32(len(data))), data[:8])
	sides, others := map[string]int{}, map[string][]byte{}
	for data = data[8:]; len(data) > 0; data = data[binary.BigEndian.Uint32(data[4:]):] {
		if size, err := png.DecodeConfig(bytes.NewReader(data[8:])); err == nil {
			sides[string(data[:4])] = size.Width
		} else {
			others[string(data[:4])] = data[8:binary.BigEndian.Uint32(data[4:])]
		}
	}
	assert.Equal(t, map[string]int{"ic11": 32, "ic12": 64, "ic07": 128, "ic08": 256, "ic13": 256, "ic09": 512, "ic14": 512, "ic10": 1024}, sides)

	run := func(value byte) []byte { return append([]byte{127}, bytes.Repeat([]byte{value}, 128)...) }
	colours := func(runs int) []byte {
		return slices.Concat(bytes.Repeat(run(255), runs), bytes.Repeat(run(85), runs), bytes.Repeat(run(0), runs))
	}
	assert.Equal(t, map[string][]byte{
		"is32": colours(2), "s8mk": bytes.Repeat([]byte{51}, 16*16), "il32": colours(8), "l8mk": bytes.Repeat([]byte{51}, 32*32),
	}, others, "the colours are not multiplied by the alpha")
}

func TestFilesAreCollectedOnceEachAndFromTheProjectAlone(t *testing.T) {
	dir := projecttest.Write(t, "\n-- LICENSE --\n-\n-- data/b/c.txt --\n-\n-- data/.DS_Store --\n-\n-- data/.git/HEAD --\n-")
	entries, err := collect(dir, []string{"./data/", "LICENSE", "data/b"})
	require.NoError(t, err)
	require.Len(t, entries, 2)
	assert.Equal(t, []string{"LICENSE", "data/b/c.txt"}, []string{entries[0].name, entries[1].name})

	for _, bad := range []string{"../x", "/x", "gone"} {
		_, err := collect(dir, []string{bad})
		require.ErrorContains(t, err, bad)
	}
	require.NoError(t, checkNames(entries))
	require.ErrorContains(t, checkNames(append(entries, entry{name: "License"})), "License would overwrite LICENSE")
	require.ErrorContains(t, checkNames(append(entries, entry{name: "Data"})), "both a file and the directory")
}

func TestWhatItchWouldRefuseIsRefused(t *testing.T) {
	require.NoError(t, checkItch(slices.Repeat([]entry{{name: strings.Repeat("é", 240), size: 500_000}}, 1000)))
	require.ErrorContains(t, checkItch(make([]entry, 1001)), "1001 files")
	require.ErrorContains(t, checkItch([]entry{{name: strings.Repeat("a", 241)}}), "longer than 240")
	require.ErrorContains(t, checkItch([]entry{{name: "music", size: 200_000_001}}), "music has")
	require.ErrorContains(t, checkItch(slices.Repeat([]entry{{size: 170_000_000}}, 3)), "in all")
}
