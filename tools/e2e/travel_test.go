//go:build e2e && linux

package e2e

import (
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/picture"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/xvfb"
)

func TestRewindGoesBackToTheTitleAndTheRecordingHoldsWhatFollowed(t *testing.T) {
	program, dir := buildExample(t, "shooter", "hosanna_dev"), t.TempDir()
	recording, lastFrame := filepath.Join(dir, "killed.hsr"), filepath.Join(dir, "last.png")
	game, player := openShooter(t, program, "-record", recording)
	player.start()

	player.SetKey("F4", true)
	player.await("the title is back", player.showsLogo)
	player.keep("rewinding")
	player.SetKey("F4", false)
	player.play()
	paused := player.pause(time.Second)
	game.Kill()
	assert.NotContains(t, game.Output(), "misuse")

	replayed := xvfb.Start(t).Run(program, "-headless", "-replay", recording, "-png", lastFrame)
	require.Zero(t, replayed.Wait())
	assert.Less(t, picture.Difference(paused, picture.Load(t, lastFrame), 4), 0.002)
}

// walker is a project of a user's, with the game of testdata/walker.
type walker struct {
	*testing.T
	dir string
}

func newWalker(t *testing.T) walker { return newProject(t, "walker") }

// newProject copies a game from testdata into a module of its own.
func newProject(t *testing.T, game string) walker {
	w := walker{t, t.TempDir()}
	repository, err := filepath.Abs(root)
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(w.dir, os.DirFS("testdata/"+game)))
	work, err := os.ReadFile(filepath.Join(repository, "go.work"))
	require.NoError(t, err)
	w.save("go.work", strings.NewReplacer("./", repository+"/", "\t.\n", "\t.\n\t"+repository+"\n").Replace(string(work)))
	w.save("go.mod", "module example.com/"+game+"\n\ngo 1.26.0\n")
	t.Setenv("GOWORK", filepath.Join(w.dir, "go.work"))
	return w
}

func (w walker) save(name, text string) {
	require.NoError(w, os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o666))
}

func (w walker) edit(old, replacement string) {
	text, err := os.ReadFile(filepath.Join(w.dir, "main.go"))
	require.NoError(w, err)
	require.Contains(w, string(text), old)
	w.save("main.go", strings.Replace(string(text), old, replacement, 1))
}

// compileMage returns the project's targets as one program, so that the test can end it.
func (w walker) compileMage() string {
	program := filepath.Join(w.TempDir(), "mage")
	cmd := exec.CommandContext(w.Context(), "go", "tool", "mage", "-compile", program)
	cmd.Dir = w.dir
	output, err := cmd.CombinedOutput()
	require.NoError(w, err, "%s", output)
	return program
}

func TestMageDevFollowsEditsErrorsAndPanics(t *testing.T) {
	project := newWalker(t)
	mage := project.compileMage()
	t.Chdir(project.dir)
	dev := xvfb.Start(t).Run(mage, "dev", "-args=-mute -png last.png")

	// said waits for new output that matches a pattern, and returns the number in it.
	read := 0
	said := func(pattern string) (number int) {
		t.Helper()
		need.Until(t, "mage dev says "+pattern, func() bool {
			output := dev.Output()[read:]
			at := regexp.MustCompile(pattern).FindStringSubmatchIndex(output)
			if at != nil {
				number, _ = strconv.Atoi(output[at[len(at)-2]:at[len(at)-1]])
				read += at[1]
			}
			return at != nil
		})
		return number
	}
	const playing, ended = `playing from frame (\d+)\n`, `ended after frame (\d+)\n`
	shows := func(window *xvfb.Window, what string, x int, want color.RGBA) {
		t.Helper()
		need.Until(t, what, func() bool {
			return picture.Unscale(picture.Decode(t, window.Screenshot()), image.Pt(80, 40)).RGBAAt(x, 20) == want
		})
	}
	white, red, green, blue := color.RGBA{255, 255, 255, 255}, color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}

	require.Zero(t, said(playing))
	window := dev.Window("Walker")
	window.SetKey("ArrowRight", true)
	shows(window, "the square is at the far wall", 78, white)
	window.SetKey("ArrowRight", false)
	place := image.Rect(70, 90, 470, 290)
	window.SetPlace(place)
	said(`frame 300\n`)

	project.edit("ink = 0xffffffff", "ink = 0xff0000ff")
	require.Equal(t, said(ended), said(playing))
	window = dev.Window("Walker")
	shows(window, "the square is red, and where it was", 78, red)
	assert.Equal(t, place, window.Place())

	project.edit("ink = 0xff0000ff", "ink = green")
	said(`main.go:\d+:\d+: undefined: green\nThe last build runs on`)
	shows(window, "the old build still runs", 78, red)
	project.edit("ink = green", "ink = 0x00ff00ff")
	require.Equal(t, said(ended), said(playing))

	project.save("assets/sky.txt", "0000ffff")
	require.Equal(t, said(ended), said(playing))
	window = dev.Window("Walker")
	shows(window, "the sky is the new asset's", 5, blue)

	window.SetKey("KeyC", true)
	crash := said(ended)
	window.SetKey("KeyC", false)
	said(`panic: the walker fell`)
	said(`has failed`)
	project.edit(`panic("the walker fell")`, "return")
	resumed := said(playing)
	assert.True(t, crash-130 < resumed && resumed < crash, "it failed in frame %d and resumed at %d", crash, resumed)
	window = dev.Window("Walker")
	shows(window, "the run has survived", 78, green)
	assert.Equal(t, place, window.Place())

	window.SetKey("Escape", true)
	require.Zero(t, dev.Wait())
	assert.Equal(t, 5, strings.Count(dev.Output(), "playing from"), "its own last.png is no asset")
}
