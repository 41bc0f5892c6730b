//go:build e2e

package targets

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"debug/macho"
	"debug/pe"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/hosanna-go/hosanna/tools/targets/internal/projecttest"
)

const gameAndTool = `
-- main.go --
package main
func main() { println("a game") }
-- cheat.go --
//go:build hosanna_dev
package main
func init() { println("open sesame") }
-- cmd/tool/main.go --
package main
func main() { println("a tool") }
-- data/level.txt --
one`

const oddTitle = `Tom & Jérôme: "Rock" <2>`

// enter writes a project and makes it the one that the targets work on.
func enter(t *testing.T, archive string) {
	t.Chdir(projecttest.Write(t, archive))
	before := config
	t.Cleanup(func() { Configure(before) })
	Configure(Config{
		Version: "1.2.3-beta", Platforms: []string{"linux/amd64", "darwin/arm64", "windows/amd64", "js/wasm"},
		Programs: map[string]Details{"x": {Title: oddTitle, Kind: Window, Files: []string{"data"}}},
	})
}

func read(t *testing.T, fsys fs.FS, name string) []byte {
	data, err := fs.ReadFile(fsys, name)
	require.NoError(t, err)
	return data
}

var packages = os.DirFS(filepath.Join("dist", "package"))

func unzip(t *testing.T, name string) *zip.Reader {
	data := read(t, packages, name)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	return archive
}

func TestPackagesAreWhatEachSystemExpects(t *testing.T) {
	enter(t, gameAndTool)
	config.Version = "1.0"
	require.NoError(t, Package(t.Context(), new("tool"), new("linux/amd64")))
	config.Version = "1.2.3-beta"
	projecttest.Add(t, ".", "\n-- dist/package/notes.txt --\nmine")
	require.NoError(t, Package(t.Context(), nil, nil))
	assert.FileExists(t, "dist/package/notes.txt")
	assert.NoFileExists(t, "dist/package/tool-1.0-linux-amd64.tar.gz", "it is left from an earlier run")
	require.ErrorContains(t, Package(t.Context(), new("tool"), new("linux/amd64,js/wasm")), "no program is built for js-wasm")

	var sums []byte
	for _, name := range []string{
		"tool-1.2.3-beta-darwin-arm64.tar.gz", "tool-1.2.3-beta-linux-amd64.tar.gz", "tool-1.2.3-beta-windows-amd64.zip",
		"x-1.2.3-beta-darwin-arm64.zip", "x-1.2.3-beta-linux-amd64.tar.gz", "x-1.2.3-beta-web.zip", "x-1.2.3-beta-windows-amd64.zip",
	} {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(read(t, packages, name)), name)
	}
	assert.Equal(t, string(sums), string(read(t, packages, "SHA256SUMS")))

	page := unzip(t, "x-1.2.3-beta-web.zip")
	assert.Contains(t, string(read(t, page, "index.html")), "<title>Tom &amp; Jérôme: &#34;Rock&#34; &lt;2&gt;</title>")
	assert.Equal(t, "one\n", string(read(t, page, "data/level.txt")))

	for name, want := range map[string]struct {
		title     string
		subsystem uint16
	}{"x": {oddTitle, pe.IMAGE_SUBSYSTEM_WINDOWS_GUI}, "tool": {"tool", pe.IMAGE_SUBSYSTEM_WINDOWS_CUI}} {
		exe := bytes.NewReader(read(t, unzip(t, name+"-1.2.3-beta-windows-amd64.zip"), name+"/"+name+".exe"))
		file, err := pe.NewFile(exe)
		require.NoError(t, err)
		assert.Equal(t, want.subsystem, file.OptionalHeader.(*pe.OptionalHeader64).Subsystem)
		resources, err := winres.LoadFromEXE(exe)
		require.NoError(t, err)
		_, err = resources.GetIcon(winres.ID(1))
		require.NoError(t, err)
		info, err := version.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), version.LangDefault))
		require.NoError(t, err)
		assert.Equal(t, [4]uint16{1, 2, 3}, info.FileVersion)
		assert.Equal(t, want.title, info.Table().GetMainTranslation()[version.ProductName])
	}

	app, modes := unzip(t, "x-1.2.3-beta-darwin-arm64.zip"), map[string]fs.FileMode{}
	for _, file := range app.File {
		modes[file.Name] = file.Mode()
	}
	const contents = "Tom & Jérôme Rock 2.app/Contents/"
	assert.Equal(t, map[string]fs.FileMode{
		contents + "Info.plist": 0o644, contents + "MacOS/x": 0o755,
		contents + "Resources/AppIcon.icns": 0o644, contents + "Resources/data/level.txt": 0o644,
	}, modes)
	program, err := macho.NewFile(bytes.NewReader(read(t, app, contents+"MacOS/x")))
	require.NoError(t, err)
	assert.Equal(t, macho.CpuArm64, program.Cpu)

	unpacked, err := gzip.NewReader(bytes.NewReader(read(t, packages, "x-1.2.3-beta-linux-amd64.tar.gz")))
	require.NoError(t, err)
	archive := tar.NewReader(unpacked)
	header, err := archive.Next()
	require.NoError(t, err)
	assert.Equal(t, []any{"x/x", int64(0o755), 0, ""}, []any{header.Name, header.Mode, header.Uid, header.Uname})
	data, err := io.ReadAll(archive)
	require.NoError(t, err)
	assert.Equal(t, []bool{true, false}, []bool{bytes.Contains(data, []byte("a game")), bytes.Contains(data, []byte("open sesame"))})

	t.Run("the same bytes come from another place and other settings", func(t *testing.T) {
		enter(t, gameAndTool)
		require.NoError(t, os.Chmod(filepath.Join("data", "level.txt"), 0o700))
		t.Setenv("GOAMD64", "v3")
		t.Setenv("GOFLAGS", "-tags=hosanna_dev -gcflags=-N")
		require.NoError(t, Package(t.Context(), nil, nil))
		assert.Equal(t, string(sums), string(read(t, packages, "SHA256SUMS")))
	})

	t.Run("a failure keeps the last packages", func(t *testing.T) {
		projecttest.Add(t, ".", "\n-- lock.go --\npackage main\nimport \"syscall\"\nvar _ = syscall.Flock")
		err := Package(t.Context(), new("x"), new("linux/amd64,js/wasm"))
		require.ErrorContains(t, err, "x does not build for js-wasm")
		require.ErrorContains(t, err, "Details.Platforms")
		assert.Equal(t, string(sums), string(read(t, packages, "SHA256SUMS")))
		left, err := os.ReadDir("dist")
		require.NoError(t, err)
		assert.Len(t, left, 1)
	})
}

func TestTheMatrixGoesOnPastAFailureAndDropsItsOldFile(t *testing.T) {
	enter(t, gameAndTool)
	require.NoError(t, BUILD{}.Matrix(t.Context(), nil, new("dev")))
	require.FileExists(t, "dist/js-wasm/dev/x.wasm")
	require.NoFileExists(t, "dist/js-wasm/dev/tool.wasm")

	require.NoError(t, os.RemoveAll("dist/windows-amd64"))
	projecttest.Add(t, ".", "\n-- broken_js.go --\npackage main\nvar _ = missing")
	require.ErrorContains(t, BUILD{}.Matrix(t.Context(), nil, new("dev")), "undefined: missing")
	assert.NoFileExists(t, "dist/js-wasm/dev/x.wasm")
	assert.FileExists(t, "dist/windows-amd64/dev/tool.exe")
}

func TestVerifyReadsEveryPlatformsFiles(t *testing.T) {
	for _, platform := range []string{"darwin/arm64", "windows/amd64", "js/wasm"} {
		enter(t, gameAndTool)
		require.NoError(t, Verify(t.Context(), new("x"), &platform))
		projecttest.Add(t, ".", "\n-- cheat.go --\n//go:build hosanna_dev || !plan9\npackage main\nfunc init() { cheat() }\nfunc cheat() { println(\"open sesame\") }")
		err := Verify(t.Context(), new("x"), &platform)
		for _, want := range []string{"cheat.go is linked", "main.cheat is linked", `"open sesame" is linked`} {
			require.ErrorContains(t, err, want, platform)
		}
	}
}
