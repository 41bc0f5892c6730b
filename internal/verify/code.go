package verify

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hosanna-go/hosanna/internal/workspace"
)

// instructions compares the probe's instrumented function with its plain twin.
func (l lab) instructions(ctx context.Context) ([]proof, error) {
	found := map[string][]string{}
	for _, v := range workspace.Named("release", "dev", "telemetry") {
		functions, err := compile(ctx, l.linux, v, probe)
		if err != nil {
			return nil, err
		}
		if found[v.Name], err = differences(functions, "main.plain", "main.instrumented"); err != nil {
			return nil, err
		}
	}
	return []proof{
		{"guarded dev calls change no instruction in release", found["release"], "dev", found["dev"]},
		{"guarded spans change no instruction in release", found["release"], "telemetry", found["telemetry"]},
	}, nil
}

func differences(functions []*function, first, second string) ([]string, error) {
	var pair [2]function
	for i, name := range []string{first, second} {
		at := slices.IndexFunc(functions, func(f *function) bool { return f.name == name && f.code != "" })
		if at < 0 {
			return nil, fmt.Errorf("the compiler's listing has no code for %s", name)
		}
		pair[i] = *functions[at]
	}
	if pair[0].code == pair[1].code && slices.Equal(pair[0].refs, pair[1].refs) {
		return nil, nil
	}
	return []string{fmt.Sprintf("%s is%s %v\n\t%s is%s %v", first, pair[0].code, pair[0].refs, second, pair[1].code, pair[1].refs)}, nil
}

// clockReads runs the probe, which ticks a level on a clock that counts its reads.
func (l lab) clockReads(ctx context.Context) ([]proof, error) {
	found := map[string][]string{}
	for _, v := range workspace.Named("release", "telemetry") {
		out, err := l.host.Output(ctx, "go", "run", "-tags="+v.Tags, probe)
		if err != nil {
			return nil, err
		}
		reads, err := strconv.Atoi(out)
		if err != nil {
			return nil, fmt.Errorf("the probe's count of clock reads: %w", err)
		}
		if reads > 0 {
			found[v.Name] = []string{out + " reads"}
		}
	}
	return []proof{{"a release Tick never reads the runtime's clock", found["release"], "telemetry", found["telemetry"]}}, nil
}

// frameCode inspects all the code that a Tick can run, short of the host's.
func (l lab) frameCode(ctx context.Context) ([]proof, error) {
	packages, err := l.list(ctx, named("release"), `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`,
		"./modules/loop", "./modules/runtime/...", "./modules/hs2d/...", game+"/...", "./examples/platformer/...")
	if err != nil {
		return nil, err
	}
	v3 := l.linux.With("GOAMD64=v3")
	release, err := compile(ctx, v3, named("release"), packages...)
	if err != nil {
		return nil, err
	}
	telemetry, err := compile(ctx, v3, named("telemetry"), "./modules/loop", "./modules/runtime/...")
	if err != nil {
		return nil, err
	}
	careless, err := compile(ctx, v3, named("release"), probe+"/fused")
	if err != nil {
		return nil, err
	}
	return []proof{
		{"no release code of a frame calls a stub", gatedCalls(release), "telemetry", gatedCalls(telemetry)},
		{"no release code of a frame calls on the system's clock", clockCalls(release), "telemetry", clockCalls(telemetry)},
		{"gameplay has no fused multiply-add with GOAMD64=v3", fusions(release), "a*b + c", fusions(careless)},
	}, nil
}

func inGatedPackage(symbol string) bool {
	rest, ours := strings.CutPrefix(symbol, workspace.Prefix+"/modules/runtime/")
	return ours && (strings.HasPrefix(rest, "debug.") || strings.HasPrefix(rest, "telemetry."))
}

// gatedCalls returns the calls into the gated packages from outside them.
func gatedCalls(functions []*function) []string {
	var found []string
	for _, f := range functions {
		if i := slices.IndexFunc(f.refs, inGatedPackage); i >= 0 && strings.HasPrefix(f.name, workspace.Prefix) && !inGatedPackage(f.name) {
			found = append(found, f.name+" calls "+f.refs[i])
		}
	}
	return found
}

const loopPackage = workspace.Prefix + "/modules/loop."

// clockCalls returns the functions outside package loop that call on the
// system's clock, directly or through a function of loop, which owns the clocks.
func clockCalls(functions []*function) []string {
	reads := map[string]bool{"time.Now": true, "time.Since": true, "time.Until": true}
	reader := func(f *function) int { return slices.IndexFunc(f.refs, func(ref string) bool { return reads[ref] }) }
	for known := 0; known < len(reads); {
		known = len(reads)
		for _, f := range functions {
			if strings.HasPrefix(f.name, loopPackage) && reader(f) >= 0 {
				reads[f.name] = true
			}
		}
	}
	var found []string
	for _, f := range functions {
		if i := reader(f); i >= 0 && !strings.HasPrefix(f.name, loopPackage) {
			found = append(found, f.name+" calls "+f.refs[i])
		}
	}
	return found
}

// drawing matches the functions whose results only ever become pixels or sound.
var drawing = regexp.MustCompile(`/runtime/(gfx|audio)[./]|/hs2d/tilemap\.place$|\.(Render|Draw|render|draw)([A-Z]\w*)?(\.func\d+|-range\d+)*$`)

func fusions(functions []*function) []string {
	var found []string
	for _, f := range functions {
		if len(f.fused) > 0 && !drawing.MatchString(f.name) {
			found = append(found, fmt.Sprintf("%s, at %s; wrap the product in float64(...)", f.name, strings.Join(slices.Compact(f.fused), ", ")))
		}
	}
	return found
}
