package dev

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fsnotify/fsnotify"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// desk is a project that is being watched. Its events are handed over by the test.
type desk struct {
	*watcher
	t   *testing.T
	dir string
}

func newDesk(t *testing.T, files map[string]string) desk {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	d := desk{t: t, dir: filepath.Join(dir, "game [1]")}
	for name, text := range files {
		d.write(name, text)
	}
	d.watcher, err = newWatcher(&Loop{
		Project: &project.Project{Shell: project.Shell{Dir: d.dir, Env: []string{"GOWORK=off"}}},
		Program: project.Program{ImportPath: "game"},
		Args:    []string{"-png", "last.png", "--wav=assets/mix.wav"},
	})
	require.NoError(t, err)
	t.Cleanup(d.close)
	require.NoError(t, d.scan(t.Context()))
	return d
}

func (d desk) write(name, text string) string {
	name = filepath.Join(d.dir, name)
	require.NoError(d.t, os.MkdirAll(filepath.Dir(name), 0o777))
	require.NoError(d.t, os.WriteFile(name, []byte(text), 0o666))
	return name
}

// rebuilds saves a file, and reports whether that calls for a build.
func (d desk) rebuilds(name, text string, failed bool) bool {
	d.note(fsnotify.Event{Name: d.write(name, text), Op: fsnotify.Write}, failed)
	return d.changed() != ""
}

func TestOnlyTheGamesCodeAndAssetsCallForABuild(t *testing.T) {
	d := newDesk(t, map[string]string{
		"go.mod":           "module game\n\ngo 1.26\n\nrequire lib v1.0.0\n\nreplace lib => ../lib\n",
		"main.go":          "package main\n\nimport (\n_ \"embed\"\n_ \"lib\"\n)\n\n//go:embed levels\nvar _ string\n",
		"../lib/go.mod":    "module lib\n",
		"../lib/lib.go":    "package lib\n",
		"levels/one.txt":   "",
		"tool/main.go":     "package main\n",
		"art/hero.PNG":     "",
		"assets/rules.ini": "",
		"assets/mix.wav":   "",
		"out/shot.png":     "",
		"last.png":         "",
	})
	assert.Contains(t, d.WatchList(), filepath.Join(filepath.Dir(d.dir), "lib"))
	for name, want := range map[string]bool{
		"main.go": true, "boss.go": true, "go.mod": true, "../lib/lib.go": true,
		"levels/one.txt": true, "levels/two.txt": true, "art/hero.PNG": true, "assets/rules.ini": true,

		"main_test.go": false, "tool/main.go": false, ".#main.go": false, "levels/one.txt~": false, "notes.txt": false,
		"out/shot.png": false, "last.png": false, "assets/mix.wav": false, "screenshot.png": false,
	} {
		assert.Equal(t, want, d.rebuilds(name, "edited", false), name)
	}
	assert.False(t, d.rebuilds("main.go", "edited", false), "it was saved with no change")
	assert.True(t, d.rebuilds("art/boss.png", "new", true), "a game that failed may have lacked it")

	d.write("levels/bonus/three.txt", "moved in")
	assert.True(t, d.note(fsnotify.Event{Name: filepath.Join(d.dir, "levels", "bonus"), Op: fsnotify.Create}, false))
	assert.Equal(t, filepath.Join("levels", "bonus", "three.txt"), d.changed())
}

func TestAVariantThatCannotResumeIsRefused(t *testing.T) {
	loop := Loop{Project: new(project.Project), Variant: project.Variant{Name: "release"}}
	require.ErrorContains(t, loop.Run(t.Context()), "the variant release lacks the hosanna_dev tag")
}
