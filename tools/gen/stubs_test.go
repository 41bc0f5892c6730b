package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/gen/internal/source"
)

func TestTwinKeepsDocsAndDropsWhatOnlyBodiesNeed(t *testing.T) {
	f, want := fromArchive(t, "testdata/golden.txtar")
	assert.Equal(t, "wrote probe_stub.go\n", f.passes("stubs"))
	assert.Equal(t, want["probe_stub.go"], f.read()["probe_stub.go"])
	assert.Empty(t, f.passes("check"))
}

func TestWindowsLineEndingsAndByteOrderMarksChangeNothing(t *testing.T) {
	f, want := fromArchive(t, "testdata/golden.txtar")
	crlf := strings.NewReplacer("\n", "\r\n")
	f.write(files{"probe.go": "\ufeff" + crlf.Replace(f.read()["probe.go"])})
	f.passes("stubs")
	assert.Equal(t, want["probe_stub.go"], f.read()["probe_stub.go"])

	f.write(files{"probe_stub.go": crlf.Replace(want["probe_stub.go"])})
	assert.Empty(t, f.passes("check"))
}

func TestTwinsHoldInExactlyTheBuildsThatLackTheirNames(t *testing.T) {
	f, _ := fromArchive(t, "testdata/programs/constraints.txtar")
	before := f.read()
	f.passes("stubs", "./...")
	got := map[string]string{}
	for name, text := range f.read() {
		if original, existed := before[name]; existed {
			assert.Equal(t, original, text)
			continue
		}
		_, rest, _ := strings.Cut(text, "//go:build ")
		got[name], _, _ = strings.Cut(rest, "\n")
	}
	assert.Equal(t, map[string]string{
		"both_stub.go":           "!(hosanna_dev && hosanna_telemetry)",
		"dotted_pb_stub.go":      "!hosanna_dev",
		"either_stub.go":         "!(hosanna_dev || hosanna_telemetry)",
		"epoll_linux_stub.go":    "!(hosanna_dev && linux) && linux",
		"half_stub.go":           "!hosanna_dev",
		"hooks/hooks_stub.go":    "!hosanna_dev",
		"meter_stub.go":          "!(hosanna_telemetry || (hosanna_dev && !hosanna_telemetry))",
		"meter_stub2.go":         "!hosanna_telemetry",
		"mode_dev_stub.go":       "!(hosanna_dev && !hosanna_telemetry)",
		"native_linux_stub.go":   "!((hosanna_dev && linux) || (hosanna_dev && windows))",
		"native_windows_stub.go": "!(hosanna_dev && windows)",
		"tagged_stub.go":         "!(hosanna_dev && linux)",
		"taken_stub2.go":         "!hosanna_dev",
		"x_plan9_stub.go":        "!(hosanna_dev && plan9)",
	}, got)
}

func TestCompleteHandWrittenTwinNeedsNoStub(t *testing.T) {
	f := newFixture(t, files{
		"a.go":      dev + "func A() int { return 1 }\n",
		"a_stub.go": "//go:build !hosanna_dev\n\npackage game\n\nfunc A() int { return 2 }\n",
	})
	assert.Empty(t, f.passes("stubs"))
	assert.Empty(t, f.passes("check"))
}

func TestUnexportedNamesStayOutUnlessSomethingNeedsThem(t *testing.T) {
	f := newFixture(t, files{
		"a.go":    idle + "type Probe struct{ count int }\nfunc (Probe) reset() {}\nfunc shared() {}\nfunc local() {}\ntype pair struct{ a, b int }\n",
		"b.go":    idle + "func B() { shared(); Probe{}.reset() }\n",
		"game.go": plain + "type other struct{ count int }\nfunc use(o other) int { local := o.count; _ = pair{1, 2}; return local }\n",
	})
	f.passes("stubs")
	assert.Regexp(t, `(?s)package game\s+type Probe struct\{\}\s+type pair struct \{\s+a, b int\s+\}\s+$`, f.read()["a_stub.go"])
}

func TestReleaseBodyKeepsOnlyTheMembersItUses(t *testing.T) {
	f := newFixture(t, files{"a.go": dev + `type Kept[T any] struct{ n, m int }
type Other struct{ n int }
func (Other) next() int { return 1 }
//hosanna:release
func (k *Kept[T]) next() int { return 1 }
//hosanna:release return k.n + k.next()
func (k *Kept[T]) Count() (total int) { return k.m }
`})
	f.passes("stubs")
	stub := f.read()["a_stub.go"]
	assert.Contains(t, stub, "type Kept[T any] struct {\n\tn int\n}")
	assert.Contains(t, stub, "type Other struct{}")
	assert.NotContains(t, stub, "(Other) next")
}

func TestMissingStaleAndBrokenStubsAreReportedThenRestored(t *testing.T) {
	f := newFixture(t, files{"a.go": idle + "func A() {}\n", "game.go": plain + "func Play() { A() }\n"})
	assert.Equal(t, "a_stub.go: missing stub; run gen stubs .\n", f.fails("check"))
	f.passes("stubs")
	good := f.read()
	for name, text := range map[string]string{
		"edited":         good["a_stub.go"] + "\nfunc Extra() {}\n",
		"emptied":        "",
		"cut short":      source.Header + "\n\npack",
		"merge conflict": "<<<<<<< ours\n" + good["a_stub.go"] + "=======\n>>>>>>> theirs\n",
		"bad constraint": strings.Replace(good["a_stub.go"], "!hosanna_dev", "!!(", 1),
		"other package":  strings.Replace(good["a_stub.go"], "package game", "package old", 1),
	} {
		f.write(files{"a_stub.go": text})
		assert.Equal(t, "a_stub.go: stale stub; run gen stubs .\n", f.fails("check"), name)
		f.passes("stubs")
		assert.Equal(t, good, f.read(), name)
	}
}

func TestBrokenFileWithoutTheHeaderIsLeftToItsOwner(t *testing.T) {
	f := newFixture(t, files{"a.go": idle + "func A() {}\n", "a_stub.go": "notes\n"})
	assert.Regexp(t, "^a_stub.go:1:1: .*delete this one if it was a stub", f.fails("stubs"))
}

func TestOrphansGoAndOtherToolsFilesStay(t *testing.T) {
	f := newFixture(t, files{
		"only/a.go":     idle + "//hosanna:guard Dev hosanna_dev\n\nfunc A() {}\n",
		"other_stub.go": "// Code generated by stringer. DO NOT EDIT.\n\n//go:build !hosanna_dev\n\npackage game\n",
		"quote.go":      plain + source.Header + "\n",
	})
	want := f.read()
	f.passes("stubs", "./...")
	f.remove("only/a.go")
	delete(want, "only/a.go")
	assert.Equal(t, 3, strings.Count(f.fails("check", "./..."), "orphaned stub"))
	assert.Contains(t, f.passes("stubs", "./..."), "removed only/a_stub.go")
	assert.Equal(t, want, f.read())
}

func TestStubCopiedToAnotherNameIsTheAuthors(t *testing.T) {
	f := newFixture(t, files{"a.go": dev + "//hosanna:release\nfunc A() int { return 1 }\n"})
	f.passes("stubs")
	own := strings.Replace(f.read()["a_stub.go"], "return 0", "return 2", 1)
	f.write(files{"a_release.go": own})
	assert.Equal(t, "removed a_stub.go\n", f.passes("stubs"))
	assert.Equal(t, own, f.read()["a_release.go"])
}

func TestStubsRememberTheUsersTags(t *testing.T) {
	f := newFixture(t, files{"a.go": "//go:build cheats && hosanna_dev\n\npackage game\n\n//hosanna:release\nfunc A() {}\n", "b.go": "//go:build cheats\n\npackage game\n\n//hosanna:release\nfunc B() {}\n"})
	assert.Equal(t, "wrote a_stub.go\n", f.passes("stubs"))
	assert.Contains(t, f.fails("check", "-tags", "cheats,probes"), "b_stub.go: missing stub; run gen stubs -tags cheats,probes .")
	f.passes("stubs", "-tags", "cheats,probes")
	assert.Empty(t, f.passes("stubs"), "without -tags, the stub is no orphan")
	assert.Empty(t, f.passes("check"))
}

func TestBrokenNeighboursAndUnfinishedCodeDoNotGetInTheWay(t *testing.T) {
	f := newFixture(t, files{
		"a.go":            dev + "import (\n\"example.com/game/v2\"\n\"example.com/absent\"\n)\n\n//hosanna:release\nfunc A(p *probes.Probe) probes.Hook { absent.F(); return nil }\n",
		"game.go":         plain + "import _ \"example.com/game/v2\"\n\nvar unfinished int = missing\n",
		"v2/probe.go":     "//go:build hosanna_telemetry\n\npackage probes\n\ntype Probe struct{}\ntype Hook func()\n",
		"v2/broken.go":    "package probes\n\nfunc (",
		"other/broken.go": "pack",
	})
	assert.Equal(t, "wrote a_stub.go\n", f.passes("stubs"))
	assert.Contains(t, f.read()["a_stub.go"], "probes.Hook { return func() {} }")
}

func TestImportsOfOtherModulesAreResolved(t *testing.T) {
	f := newFixture(t, files{
		"go.mod":       "module example.com/game\n\ngo 1.26\n\nrequire example.com/go-lib v1.0.0\n\nreplace example.com/go-lib => ./lib\n",
		"lib/go.mod":   "module example.com/go-lib\n\ngo 1.26\n",
		"lib/lib.go":   "package lib\n\nimport \"time\"\n\ntype Stop func(time.Duration)\n\nfunc Now() time.Time { return time.Now() }\n",
		"lib/gated.go": "//go:build hosanna_dev\n\npackage lib\n\nfunc NotOurs() {}\n",
		"a.go":         dev + "import \"example.com/go-lib\"\n\n//hosanna:release\nvar Since = lib.Now()\n\n//hosanna:release\nfunc Start() lib.Stop { return nil }\n",
		"game.go":      plain + "import _ \"example.com/go-lib\"\n\nconst time = 1\n",
	})
	assert.Equal(t, "wrote a_stub.go\n", f.passes("stubs", "./..."))
	assert.Contains(t, f.read()["a_stub.go"], "var Since time2.Time")
	assert.Contains(t, f.read()["a_stub.go"], "return func(time2.Duration) {}")
}

func TestPatternsNameWhatTheyDoForTheGoCommand(t *testing.T) {
	gated := idle + "func A() {}\n"
	f := newFixture(t, files{
		"go.work": "go 1.26\n\nuse (\n\t.\n\t./mod\n)\n",
		"go.mod":  "module example.com/game\n\ngo 1.26\n\nignore node_modules\n", "mod/go.mod": "module example.com/mod\n\ngo 1.26\n",
		"a.go": gated, "sub/a.go": gated, "sub/deep/a.go": gated, "mod/a.go": gated,
		"testdata/a.go": gated, "_old/a.go": gated, "sub/node_modules/a.go": gated, "sub/_a.go": gated,
		"outside/go.mod": "module example.com/outside\n", "outside/a.go": gated,
	})
	for pattern, want := range map[string]string{
		".":                        "a_stub.go",
		"./sub/":                   "sub/a_stub.go",
		"./sub/...":                "sub/a_stub.go sub/deep/a_stub.go",
		"./s.../deep":              "sub/deep/a_stub.go",
		"example.com/game/sub/...": "sub/a_stub.go sub/deep/a_stub.go",
		"example.com/mod":          "mod/a_stub.go",
		"./testdata":               "testdata/a_stub.go",
		"work":                     "a_stub.go mod/a_stub.go sub/a_stub.go sub/deep/a_stub.go",
		"example.com/...":          "a_stub.go mod/a_stub.go sub/a_stub.go sub/deep/a_stub.go",
	} {
		var got []string
		for line := range strings.Lines(f.fails("check", pattern)) {
			name, _, _ := strings.Cut(line, ":")
			got = append(got, name)
		}
		assert.Equal(t, want, strings.Join(got, " "), pattern)
	}
	for _, pattern := range []string{"./nowhere", "fmt", "./outside", "sub"} {
		assert.Contains(t, f.fails("stubs", pattern), "names no package of this module", pattern)
	}
}

func TestOutsideAModuleGenSaysSo(t *testing.T) {
	f := newFixture(t, files{"a.go": dev})
	f.remove("go.mod")
	assert.Contains(t, f.fails("stubs"), "go mod init")
}

func TestLinkWithTheTwinsNameIsLeftAlone(t *testing.T) {
	f := newFixture(t, files{"a.go": idle + "func A() {}\n", "notes.txt": plain})
	if err := os.Symlink("notes.txt", filepath.Join(f.dir, "a_stub.go")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	assert.Equal(t, "wrote a_stub2.go\n", f.passes("stubs"))
	assert.Equal(t, plain, f.read()["notes.txt"])
}

func TestFailedWriteTakesBackTheOthers(t *testing.T) {
	f := newFixture(t, files{"a.go": idle + "func A() {}\n", "b.go": idle + "func B() {}\n"})
	f.passes("stubs")
	f.remove("b.go")
	// The twin's name is too long for the file system.
	f.write(files{"a.go": idle + "func A(int) {}\n", "c.go": idle + "func C() {}\n", strings.Repeat("z", 250) + ".go": idle + "func Z() {}\n"})
	assert.Contains(t, f.fails("stubs"), "cannot update")
}

func TestBadCommandLinesGetTheUsage(t *testing.T) {
	f := fixture{t, t.TempDir()}
	for args, want := range map[string]string{
		"":                    "name a command",
		"stub":                `unknown command "stub"`,
		"stubs -x":            "flag provided but not defined: -x",
		"stubs -tags a-b":     `"a-b" cannot gate code`,
		"check -tags linux":   `"linux" cannot gate code`,
		"stubs ./... -tags a": "put -tags before the packages",
	} {
		status, output := f.gen(strings.Fields(args)...)
		assert.Equal(t, 2, status, args)
		assert.Contains(t, output, want)
		assert.Contains(t, output, usage)
	}
	assert.Equal(t, usage, f.passes("stubs", "-h"))
}

// BenchmarkGen runs on modules whose gated files have 20 functions each.
func BenchmarkGen(b *testing.B) {
	for _, size := range []struct{ packages, files int }{{10, 10}, {100, 10}, {1, 100}, {1, 1000}} {
		dir := b.TempDir()
		require.NoError(b, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/game\n\ngo 1.26\n"), 0o644))
		for n := range size.packages * size.files {
			gated, caller := idle+fmt.Sprintf("import \"time\"\n\ntype T%d struct{ at time.Time }\n", n), plain
			for i := range 10 {
				gated += fmt.Sprintf("//hosanna:release\nfunc (t *T%d) M%d() time.Time { return t.at }\nfunc f%[1]d_%d(x int) {}\n", n, i)
				caller += fmt.Sprintf("func g%d_%d() { f%[1]d_%d(1) }\n", n, i)
			}
			path := filepath.Join(dir, fmt.Sprint("p", n/size.files), fmt.Sprint("f", n))
			require.NoError(b, os.MkdirAll(filepath.Dir(path), 0o755))
			require.NoError(b, os.WriteFile(path+"_dev.go", []byte(gated), 0o644))
			require.NoError(b, os.WriteFile(path+".go", []byte(caller), 0o644))
		}
		for _, verb := range []string{"stubs", "check"} {
			b.Run(fmt.Sprintf("%s/packages=%d/files=%d", verb, size.packages, size.files), func(b *testing.B) {
				for b.Loop() {
					var out strings.Builder
					require.Zero(b, run(dir, []string{verb, "./..."}, &out, &out), out.String())
				}
			})
		}
	}
}

func TestGoFileStandsForItsPackage(t *testing.T) {
	f := newFixture(t, files{"sub/a.go": idle + "func A() {}\n", "sub/b.go": plain})
	assert.Equal(t, "wrote sub/a_stub.go\n", f.passes("stubs", "sub/b.go"))
}
