package atlas_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/hosanna-go/hosanna/modules/hs2d/atlas"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/drawtest"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func encode(img image.Image) *fstest.MapFile {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, img); err != nil {
		panic(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}

// alphabet is a row of pixels whose reds are the letters.
var alphabet = func() *fstest.MapFile {
	img := image.NewRGBA(image.Rect(0, 0, 26, 1))
	for x := range 26 {
		img.Set(x, 0, gfx.RGB(uint8('a'+x), 0, 0))
	}
	return encode(img)
}()

func files(text string) fstest.MapFS {
	return fstest.MapFS{"art/hero.json": {Data: []byte(text)}, "art/hero.png": alphabet}
}

// sheet returns a file whose frames, named in a list with commas, are the letters in turn.
func sheet(array bool, names, fields, meta string) string {
	var frames []string
	for i, name := range strings.Split(names, ",") {
		body := fmt.Sprintf(`"frame": {"x": %d, "y": 0, "w": 1, "h": 1}%s}`, i, fields)
		if array {
			frames = append(frames, fmt.Sprintf(`{"filename": %q, %s`, name, body))
		} else {
			frames = append(frames, fmt.Sprintf(`%q: {%s`, name, body))
		}
	}
	if array {
		return fmt.Sprintf("{\"frames\": [\n%s],\n\"meta\": {%s}}", strings.Join(frames, ",\n"), meta)
	}
	return fmt.Sprintf("{\"frames\": {\n%s},\n\"meta\": {%s}}", strings.Join(frames, ",\n"), meta)
}

const timed = `, "duration": 10`

// tags returns the list of tags written as "name from to [direction [repeat]]".
func tags(list ...string) string {
	for i, tag := range list {
		f := append(strings.Fields(tag), "forward")
		repeat := ""
		if len(f) > 5 {
			repeat = fmt.Sprintf(`, "repeat": %q`, f[4])
		}
		list[i] = fmt.Sprintf(`{"name": %q, "from": %s, "to": %s, "direction": %q%s}`, f[0], f[1], f[2], f[3], repeat)
	}
	return `"frameTags": [` + strings.Join(list, ", ") + "]"
}

func load(t *testing.T, fsys fs.FS) *atlas.Atlas {
	t.Helper()
	a, err := atlas.Load(fsys, "art/hero.json")
	require.NoError(t, err)
	return a
}

// spell draws frames of one pixel, and returns their letters, with a dot for an empty one.
func spell(t *testing.T, frames ...*sprite.Frame) string {
	screen, letters := drawtest.New(t, 1, 1), []byte{}
	for _, f := range frames {
		screen.Clear(gfx.RGB('.', 0, 0))
		f.Draw(screen, geom.V(0.5, 0.5))
		letters = append(letters, byte(screen.At(0, 0)>>24))
	}
	return string(letters)
}

func spellAll(t *testing.T, a *atlas.Atlas) string {
	var all []string
	for _, name := range a.Animations() {
		all = append(all, name+"="+spell(t, a.Animation(name).Frames()...))
	}
	return strings.Join(all, " ")
}

func TestAnimationsAreFoundHoweverTheSheetWasExported(t *testing.T) {
	const layers = `"layers": [{"name": "body"}, {"name": "hat"}], `
	two := tags("idle 0 1", "run 2 3")
	for name, c := range map[string]struct{ names, meta, want string }{
		"plain":                {"h 0.ase,h 1.ase,h 2.ase,h 3.ase", two, "idle=ab run=cd"},
		"sorted as text":       {"h 0.ase,h 1.ase,h 10.ase,h 2.ase,h 3.ase,h 4.ase,h 5.ase,h 6.ase,h 7.ase,h 8.ase,h 9.ase", tags("end 8 10"), "end=jkc"},
		"numbers alone":        {"0,1,2,3", two, "idle=ab run=cd"},
		"numbers from one":     {"h001,h002,h003,h004,h005", two, "idle=ab run=cd"},
		"standard, from one":   {"h 1.ase,h 2.ase,h 3.ase,h 4.ase", two, "idle=ab run=cd"},
		"one name for all":     {"h,h,h,h", two, "idle=ab run=cd"},
		"no names":             {",,,", two, "idle=ab run=cd"},
		"names in no order":    {"z,y,x,w", two, "idle=ab run=cd"},
		"titled as a tag":      {"run 0.ase,run 1.ase,run 2.ase,run 3.ase", two, "idle=ab run=cd"},
		"an odd title":         {"h #2 (1) 0.ase,h #2 (1) 1.ase,h #2 (1) 2.ase,h #2 (1) 3.ase", two, "idle=ab run=cd"},
		"one frame":            {"level 2.ase", tags("all 0 0"), "all=a"},
		"nested and twin tags": {"0,1,2,3", tags("all 0 3", "Loop 0 1", "Loop 2 3"), "Loop=ab Loop (2)=cd all=abcd"},
		"no tags":              {"h 0.ase,h 1.ase", `"frameTags": []`, "h=ab"},
		"never saved":          {"Sprite-0001 #idle 0.,Sprite-0001 #idle 1.,Sprite-0001 #run 1.", two, "idle=ab run=.c"},
		"no list of tags":      {"h #idle 0.ase,h #idle 1.ase,h #run.ase", "", "idle=ab run=c"},

		"empty in the middle": {"h 0.ase,h 2.ase,h 3.ase", two, "idle=a. run=bc"},
		"empty first":         {"h 1.ase,h 2.ase,h 3.ase", two, "idle=.a run=bc"},
		"empty last":          {"h 0.ase,h 1.ase,h 2.ase", two, "idle=ab run=c."},
		"empty, own names":    {"idle_0,run_0,run_1", two, "idle=a. run=bc"},
		"empty, own numbers":  {"idle_0,run_2,run_3", two, "idle=a. run=bc"},
		"empty, tags moved":   {"h 0.ase,h 2.ase,h 3.ase", `"version": "1.2.25-x64", ` + tags("idle 0 0", "gone 1 0", "run 1 2"), "idle=a run=bc"},

		"split tags":           {"h #idle 0.ase,h #idle 1.ase,h #run 0.ase,h #run 1.ase", tags("idle 1 2", "run 5 6"), "idle=ab run=cd"},
		"split, own names":     {"idle_0,idle_1,run_0,run_1", tags("idle 1 2", "run 5 6"), "idle=ab run=cd"},
		"split, from one":      {"h-idle-01,h-idle-02,h-run-01,h-run-02", tags("idle 3 4", "run 5 6"), "idle=ab run=cd"},
		"split, nested":        {"h #all 0.ase,h #all 1.ase,h #end.ase", tags("all 0 1", "end 1 1"), "all=ab end=c"},
		"split, twins":         {"h #Loop 0.ase,h #Loop 1.ase,h #Loop 0.ase,h #run.ase,h #Loop 1.ase", tags("Loop 0 1", "Loop 2 2", "run 3 3", "Loop 4 5 reverse"), "Loop=ab Loop (2)=c Loop (3)=e. run=d"},
		"split, numbered":      {"h #cut 0.ase,h #cut 1.ase,h #cut 2.ase,h #cut 2.ase,h #cut 3.ase", `"frameTags": [{"name": "cut", "from": 0, "to": 2}, {"name": "cut 2", "from": 3, "to": 3}, {"name": "cut 3", "from": 4, "to": 4}]`, "cut=abc cut 2=d cut 3=e"},
		"split, a short twin":  {"h #Loop.ase,h #Loop 0.ase,h #Loop 1.ase", tags("Loop 0 0", "Loop 1 2"), "Loop=a Loop (2)=bc"},
		"one tag exported":     {"h #run 0.ase,h #run 1.ase", two, "run=ab"},
		"tags in names":        {"idle 0.ase,idle 1.ase,run 2.ase,run 3.ase", two, "idle=ab run=cd"},
		"inner tags in names":  {"all_0,mid_0,mid_1,all_3", tags("all 0 3", "mid 1 2"), "all=abcd mid=bc"},
		"a tag within another": {"run_0,run_fast_0,run_fast_1", tags("run 4 4", "run_fast 6 7"), "run=a run_fast=bc"},

		"split layers":            {"h (body) 0.ase,h (body) 1.ase,h (body) 2.ase,h (body) 3.ase,h (hat) 2.ase", layers + two, "idle=ab run=ed"},
		"layers, not listed":      {"h (body) 0.ase,h (body) 1.ase,h (hat (old)) 1.ase", tags("idle 0 1"), "idle=ac"},
		"not listed, one late":    {"h (hat) #a.ase,h (body) #b.ase,h (hat) #b.ase", tags("a 0 0", "b 1 1"), "a=a b=c"},
		"twin layers":             {"h (arm) 0.ase,h (body) 0.ase,h (body) 1.ase,h (arm) 1.ase", `"layers": [{"name": "arm"}, {"name": "body"}, {"name": "arm"}], ` + tags("idle 0 1"), "idle=bd"},
		"a # in a layer":          {"h (arm #1) 0.ase,h (arm #1) 1.ase,h (arm #2) 1.ase", tags("idle 0 1"), "idle=ac"},
		"layers in brackets":      {"h(hat)_0,h(hat)_1,h(body)_0", layers + `"frameTags": []`, "body=c h=ab hat=ab"},
		"layers, own names":       {"hat_0,hat_1,body_0,body_1", layers + tags("idle 0 1"), "idle=ab"},
		"layers and tags":         {"h (body) #idle 0.ase,h (body) #idle 1.ase,h (hat) #idle 0.ase,h (body) #run 1.ase", layers + two, "idle=cb run=.d"},
		"layers named as tags":    {"idle_0,idle_1,run_0,run_1", `"layers": [{"name": "idle"}, {"name": "run"}], ` + two, "idle=ab run=cd"},
		"a cel is raised":         {"h (body).ase,h (hat).ase", `"layers": [{"name": "body", "cels": [{"frame": 0, "zIndex": 1}]}, {"name": "hat"}]`, "body=a h=a hat=b"},
		"layers in place of tags": {"walk|0,walk|1,cut|0", `"layers": [{"name": "walk"}, {"name": "cut"}]`, "cut=c walk=ab"},

		"two files":             {"a 0.ase,a 1.ase,b 0.ase,b 1.ase", tags("idle 0 0", "run 1 1", "run 0 1"), "a=ab a/idle=a a/run=b b=cd b/run=cd"},
		"two files, named tags": {"a 0.ase,a 1.ase,b 0.ase,b 1.ase", tags("b_run 1 1"), "a=ab b=cd b_run=d"},
		"two files, own names":  {"a_run:0,a_run:1,b_run:0", tags("a_run 0 1", "b_run 0 0"), "a_run=ab b_run=c"},
		"two files, split tags": {"a #run 0.ase,a #run 1.ase,b #run 0.ase,b #run 1.ase", tags("run 0 1", "run 0 1 reverse"), "a/run=ab b/run=dc"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, array := range []bool{false, true} {
				assert.Equal(t, c.want, spellAll(t, load(t, files(sheet(array, c.names, timed, c.meta)))))
			}
		})
	}
}

func TestEachLayerIsAnAtlas(t *testing.T) {
	a := load(t, files(sheet(false, "h (body) 0.ase,h (body) 1.ase,h (hat) 1.ase", timed,
		`"layers": [{"name": "body"}, {"name": "hat", "cels": [{"frame": 1, "data": "on"}]}], `+tags("idle 0 1"))))
	for view, want := range map[*atlas.Atlas]bool{a: true, a.Layer("hat"): true, a.Layer("body"): false} {
		s := sprite.Sprite{Animation: view.Animation("idle")}
		s.BeginStep(10 * time.Millisecond)
		assert.Equal(t, want, s.Raised("on"))
	}
	assert.Equal(t, "idle=ab", spellAll(t, a.Layer("body")))
	assert.Equal(t, "idle=.c", spellAll(t, a.Layer("hat")))
	assert.Equal(t, "ac", spell(t, a.Frames()...))
	assert.Equal(t, "b", spell(t, a.Frame("h (body) 1")))
}

func TestDirectionsRepeatsAndDurations(t *testing.T) {
	text := sheet(true, "0,1,2", timed, tags("f 0 2", "r 0 2 reverse", "p 0 2 pingpong", "q 0 2 pingpong_reverse",
		"f2 0 2 forward 2", "r1 0 2 reverse 1", "p3 0 2 pingpong 3", "q2 0 2 pingpong_reverse 2", "once 0 2", "bounce 0 2 pingpong"))
	a, err := atlas.Options{Once: []string{"once", "bounce"}}.Load(files(strings.Replace(text, timed, `, "duration": 20`, 1)), "art/hero.json")
	require.NoError(t, err)
	for name, want := range map[string]string{
		"f": "aabcaabcaabc", "r": "cbaacbaacbaa", "p": "aabcbaabcbaa", "q": "cbaabcbaabcb", "": "aabcaabcaabc",
		"f2": "aabcaabc", "r1": "cbaa", "p3": "aabcbaabc", "q2": "cbaabc", "once": "aabc", "bounce": "aabcbaa",
	} {
		var s sprite.Sprite
		var shown []*sprite.Frame
		for s.Play(a.Animation(name)); !s.Finished() && len(shown) < 12; s.BeginStep(10 * time.Millisecond) {
			shown = append(shown, s.Frame)
		}
		assert.Equal(t, want, spell(t, shown...), name)
	}
}

func TestTexturePackersForms(t *testing.T) {
	fsys := files(sheet(false, "walk_10.png,walk_2.png,logo.png,run/0001.png,run/0002.png,die (2).png,die (1).png", "", `"scale": "0.5"`))
	a, err := atlas.Options{FrameTime: time.Second}.Load(fsys, "art/hero.json")
	require.NoError(t, err)
	assert.Equal(t, "die=gf run=de walk=ba", spellAll(t, a))
	assert.Equal(t, 2*time.Second, a.Animation("walk").Duration())
	assert.Equal(t, "ccb", spell(t, a.Frame("logo.png"), a.Frame("logo"), a.Frame("walk")))
	assert.InDelta(t, 0.5, a.Scale(), 0)

	a = load(t, files(sheet(false, "coin.png,coin_0.png,coin_10.png,coin_2.png,run (up)_1.png", "", "")))
	assert.Equal(t, "coin=bdc run (up)=e", spellAll(t, a), "a still picture is no part of the animation of its name")
	assert.Equal(t, "a", spell(t, a.Frame("coin")))

	pixi := sheet(false, "w1.png", "", `"image": "hero.png?v=3", "related_multi_packs": ["more.json"]`)
	fsys = files(`{"animations": {"w": ["w2.png", "w1.png", "w2.png"]}, ` + pixi[1:])
	fsys["art/more.json"] = &fstest.MapFile{Data: []byte(sheet(false, "x,w2.png", "", `"image": "two.png", "related_multi_packs": ["hero.json"]`))}
	fsys["art/two.png"] = alphabet
	assert.Equal(t, "w=bab", spellAll(t, load(t, fsys)))

	pixi = sheet(false, "w/1,w/3", "", `"related_multi_packs": ["more.json", "last.json"]`)
	fsys["art/hero.json"].Data = []byte(`{"animations": {"w/": ["w/1", "w/3"]}, ` + pixi[1:])
	fsys["art/more.json"].Data = []byte(`{"animations": {"w/": ["w/0", "w/4"], "part": ["w/4"]}, ` + sheet(false, "x,y,w/0,w/4", "", `"image": "two.png"`)[1:])
	fsys["art/last.json"] = &fstest.MapFile{Data: []byte(sheet(false, "p,q,r,s,w/2", "", `"image": "two.png"`))}
	assert.Equal(t, "part=d w=caebd w/=caebd", spellAll(t, load(t, fsys)), "each file lists only its own frames")

	fsys["art/hero.json"].Data = []byte(`{"textures": [
		{"image": "hero.png", "scale": 2, "frames": [{"filename": "w2", "frame": {"x": 7, "y": 0, "w": 1, "h": 1}}]},
		{"image": "two.png", "frames": [{"filename": "w1", "frame": {"x": 14, "y": 0, "w": 1, "h": 1}},
			{"filename": "p", "frame": {"x": 0, "y": 0, "w": 3, "h": 1}, "anchor": {"x": 0.333333, "y": 1}, "scale9Borders": {"x": 1, "y": 0, "w": 1, "h": 1}},
			{"filename": "q", "frame": {"x": 0, "y": 0, "w": 9, "h": 1}, "pivot": {"x": 0, "y": 0}, "borders": {"left": 2, "top": 0, "right": 3, "bottom": 0}}]}]}`)
	a = load(t, fsys)
	assert.Equal(t, "w=oh", spellAll(t, a))
	assert.InDelta(t, 2, a.Scale(), 0)
	assert.Equal(t, []geom.Vec{{X: 1, Y: 1}, {}}, []geom.Vec{a.Frame("p").Pivot, a.Frame("q").Pivot})
	_, p := a.NineSlice("p")
	_, q := a.NineSlice("q")
	assert.Equal(t, []image.Rectangle{image.Rect(1, 0, 2, 1), image.Rect(2, 0, 6, 1)}, []image.Rectangle{p, q})
}

func TestCroppedFramesKeepTheirPositions(t *testing.T) {
	cropped := func(name string, x, y, width int, fields string) string {
		return fmt.Sprintf(`%q: {"frame": {"x": 0, "y": 0, "w": %d, "h": 1}, "sourceSize": {"w": %[2]d, "h": 1},
			"spriteSourceSize": {"x": %d, "y": %d, "w": %[2]d, "h": 1}%[5]s}`, name, width, x, y, fields)
	}
	pivots := func(o atlas.Options, fields string) (all []geom.Vec) {
		a, err := o.Load(files(`{"frames": {`+cropped("w1", 0, 0, 4, fields)+", "+cropped("w2", 8, 3, 2, fields)+", "+cropped("logo", 5, 5, 6, fields)+"}}"), "art/hero.json")
		require.NoError(t, err)
		for _, f := range a.Frames() {
			all = append(all, f.Pivot)
		}
		return all
	}
	assert.Equal(t, []geom.Vec{{X: 5, Y: 2}, {X: -3, Y: -1}, {X: 3, Y: 0.5}}, pivots(atlas.Options{}, ""), "an animation has one centre")
	assert.Equal(t, []geom.Vec{{X: 9, Y: 9}, {X: 1, Y: 6}, {X: 4, Y: 4}}, pivots(atlas.Options{Pivot: new(geom.V(9, 9))}, ""))
	assert.Equal(t, []geom.Vec{{X: 4}, {X: 2}, {X: 6}}, pivots(atlas.Options{}, `, "pivot": {"x": 1, "y": 0}`), "the file's pivot allows for the crop")
	assert.Equal(t, []geom.Vec{{X: 2, Y: 0.5}, {X: 1, Y: 0.5}, {X: 3, Y: 0.5}}, pivots(atlas.Options{}, timed), "these are cells of Aseprite's split grid")
}

func TestFilesAreReadAsPeopleSaveThem(t *testing.T) {
	with := func(image string) string {
		return sheet(false, "héros 0.ase,héros 1.ase", timed, fmt.Sprintf(`"image": %q, "size": {"w": 26, "h": 1}`, image))
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(with("hero.png"))
	require.NoError(t, err)
	for _, text := range []string{
		wide, "\ufeff" + strings.ReplaceAll(with("hero.png"), "\n", "\r\n"),
		with(`C:\Users\Zoë\Desktop\hero.png`), with("/home/zoe/game/img/far.png"), with(`..\img\far.png`), with(""),
	} {
		fsys := files(text)
		fsys["img/far.png"] = alphabet
		assert.Equal(t, "héros=ab", spellAll(t, load(t, fsys)), text)
	}
}

func TestABadFileGetsAnErrorWithItsNameAndTheCause(t *testing.T) {
	good := sheet(false, "h 0.ase,h 1.ase", timed, tags("run 0 1"))
	edit := func(old, with string) string { return strings.Replace(good, old, with, 1) }
	meta := func(fields string) string { return edit(`"meta": {`, `"meta": {`+fields+", ") }
	for want, text := range map[string]string{
		"not a JSON object":                         "",
		"Aseprite's own file":                       "\x00\x01\x00\x00\xe0\xa5\x01\x00",
		"line 3: invalid JSON":                      edit("10}}", "10},}"),
		"unexpected end":                            good[:len(good)-9],
		`lists no "frames"`:                         `{"layers": []}`,
		"must be a hash or an array":                `{"frames": 4}`,
		`"h 0.ase": it has no "frame"`:              edit(`"frame"`, `"rect"`),
		`"h 1.ase": 1.5 is not a whole number`:      edit(`"x": 1`, `"x": 1.5`),
		"1e99 is not a number from":                 edit(`"x": 1`, `"x": 1e99`),
		`a JSON string is not expected at "rotated`: edit(`"duration"`, `"rotated": "no", "duration"`),
		"(26,0)-(27,1) is not within the image":     edit(`"x": 1`, `"x": 26`),
		"is not within the image":                   edit(`"w": 1`, `"w": -1`),
		"its duration is -10ms":                     edit(": 10", ": -10"),
		"it is a polygon":                           edit(`"duration"`, `"triangles": [[0, 1, 2]], "duration"`),
		"its source size":                           edit(`"duration"`, `"sourceSize": {"w": 99999, "h": 1}, "duration"`),
		`tag "run": the direction is "up"`:          edit("forward", "up"),
		`tag "run" runs from frame 1 back to 0`:     edit(`"from": 0, "to": 1`, `"from": 1, "to": 0`),
		`tag "run" runs from frame 0 to 9999999`:    edit(`"to": 1`, `"to": 9999999`),
		"the sheet ends at 1":                       edit(`"from": 0, "to": 1`, `"from": 2, "to": 3`),
		"with Ignore Empty off":                     sheet(true, "x,y", timed, tags("run 0 2")),
		"whose each tag is":                         sheet(true, "a 0.ase,b 0.ase", timed, tags("run 0 0")),
		"did you mean art/hero.png?":                meta(`"image": "Hero.PNG"`),
		"the image is inside the file":              meta(`"image": "data:image/png;base64,iVBO/Rw0"`),
		"art/hero.png is 26×1, but":                 meta(`"size": {"w": 13, "h": 1}`),
		"art/more.json: file does not exist":        meta(`"related_multi_packs": ["more.json"]`),
		`slice "s" has a key with no "bounds"`:      meta(`"slices": [{"name": "s", "keys": [{}]}]`),
		`animation "w": there is no frame "x"`:      `{"animations": {"w": ["x"]}, ` + good[1:],
		"limit of 1048576 frames in all":            sheet(true, "h 0.ase", timed, tags(strings.Split(strings.Repeat("t 0 65535,", 20)+"t 0 0", ",")...)),
	} {
		_, err := atlas.Load(files(text), "art/hero.json")
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, err, "art/hero.json: ")
	}
	for want, options := range map[string]atlas.Options{
		`Options.Once: there is no animation "rnu"; the sheet has ["run"]`: {Once: []string{"rnu"}},
		`Options.Events: there is no animation "rnu"`:                      {Events: []atlas.Event{{Animation: "rnu"}}},
		`"hit" is at frame 2 of "run", which has 0 to 1`:                   {Events: []atlas.Event{{Animation: "run", Index: 2, Name: "hit"}}},
		"Options.FrameTime is 100ns":                                       {FrameTime: 100},
		"Options.FrameTime is -1ns":                                        {FrameTime: -1},
	} {
		_, err := options.Load(files(good), "art/hero.json")
		require.ErrorContains(t, err, want)
	}
	assert.PanicsWithError(t, `atlas: art/hero.json: there is no animation "rnu"; the sheet has ["run"]`, func() { load(t, files(good)).Animation("rnu") })
	assert.Nil(t, (*atlas.Atlas)(nil).Layer("hat").Animation("run"), "a failed load leaves the report to its own error")
}
