package tags

import (
	"go/build"
	"slices"
	"strings"
)

// The names that the go command recognises in file names. The order of the
// first few decides which platform stands in for a constraint.
var (
	systems = strings.Fields(`linux windows darwin js aix android dragonfly freebsd hurd illumos ios
		nacl netbsd openbsd plan9 solaris wasip1 zos`)
	architectures = strings.Fields(`amd64 arm64 wasm 386 arm amd64p32 armbe arm64be loong64 mips mipsle mips64
		mips64le mips64p32 mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x sparc sparc64`)
	notUnix   = strings.Fields(`js nacl plan9 wasip1 windows zos`)
	alsoCalls = map[string]string{"android": "linux", "illumos": "solaris", "ios": "darwin"}
)

// Platform is a GOOS and a GOARCH.
type Platform struct{ OS, Arch string }

// Build is one way to run the go command.
type Build struct {
	Platform
	Tags []string // sorted
}

// String describes b for a message.
func (b Build) String() string {
	list := "no tags"
	if len(b.Tags) > 0 {
		list = "-tags " + strings.Join(b.Tags, ",")
	}
	return b.OS + "/" + b.Arch + ", " + list
}

// Holds reports whether b includes a file with the constraint x.
func (b Build) Holds(x Expr) bool {
	return Always == rewrite(x, false, func(tag string, _ bool) Expr {
		if value, fixed := b.decides(tag); fixed {
			return constant(value)
		}
		return constant(slices.Contains(b.Tags, tag))
	})
}

// Reserved reports whether the platform or the toolchain sets the tag, which
// leaves users no say in it.
func Reserved(tag string) bool {
	_, fixed := Platform{}.decides(tag)
	return fixed || tag == "ignore"
}

// Own reports whether the tag is neither reserved nor one of Hosanna's.
func Own(tag string) bool { return tag != Dev && tag != Telemetry && !Reserved(tag) }

func (p Platform) decides(tag string) (value, fixed bool) {
	switch {
	case tag == "unix":
		return !slices.Contains(notUnix, p.OS), true
	case slices.Contains(systems, tag):
		return tag == p.OS || tag == alsoCalls[p.OS], true
	case slices.Contains(architectures, tag):
		return tag == p.Arch, true
	case tag == "gc" || tag == "gccgo":
		return tag == "gc", true
	case strings.HasPrefix(tag, "go1."):
		return slices.Contains(build.Default.ReleaseTags, tag), true
	case strings.HasPrefix(tag, "goexperiment."):
		return slices.Contains(build.Default.ToolTags, tag), true
	}
	return false, false
}

// Find returns a build that holds x. As far as x allows, it is for linux/amd64
// and has the preferred tags and no others.
func Find(x Expr, preferred []string) (Build, bool) {
	for _, p := range candidates(Mentioned(x)) {
		rest := rewrite(x, false, func(tag string, _ bool) Expr {
			if value, fixed := p.decides(tag); fixed {
				return constant(value)
			}
			return Tag(tag)
		})
		if on, ok := solve(rest, preferred); ok {
			return Build{p, Set(on)}, true
		}
	}
	return Build{}, false
}

// Possible reports whether any build holds x.
func Possible(x Expr) bool {
	_, ok := Find(x, nil)
	return ok
}

// candidates returns the platforms that the tags tell apart.
func candidates(mentioned []string) []Platform {
	pick := func(all []string) []string {
		picked, spare := []string(nil), 4
		for _, name := range all {
			if slices.Contains(mentioned, name) {
				picked = append(picked, name)
			} else if spare > 0 {
				picked, spare = append(picked, name), spare-1
			}
		}
		return picked
	}
	var platforms []Platform
	archs := pick(architectures)
	for _, os := range pick(systems) {
		for _, arch := range archs {
			if (arch == "wasm") == (os == "js" || os == "wasip1") {
				platforms = append(platforms, Platform{os, arch})
			}
		}
	}
	return platforms
}

// solve changes the set on until it satisfies x, which has only free tags.
func solve(x Expr, on []string) ([]string, bool) {
	if x == Always || x == Never {
		return on, x == Always
	}
	name := Mentioned(x)[0]
	flipped := append(slices.Clone(on), name)
	if slices.Contains(on, name) {
		flipped = slices.DeleteFunc(flipped, func(tag string) bool { return tag == name })
	}
	for _, try := range [][]string{on, flipped} {
		rest := rewrite(x, false, func(tag string, _ bool) Expr {
			if tag == name {
				return constant(slices.Contains(try, name))
			}
			return Tag(tag)
		})
		if solved, ok := solve(rest, try); ok {
			return solved, true
		}
	}
	return nil, false
}

// OfFileName returns the constraint that a name such as x_linux.go carries.
func OfFileName(name string) Expr {
	name, _, _ = strings.Cut(name, ".")
	parts := strings.Split(strings.TrimSuffix(name, "_test"), "_")[1:]
	x := Always
	if n := len(parts); n > 0 && slices.Contains(architectures, parts[n-1]) {
		x, parts = Tag(parts[n-1]), parts[:n-1]
	}
	if n := len(parts); n > 0 && slices.Contains(systems, parts[n-1]) {
		x = And(Tag(parts[n-1]), x)
	}
	return x
}
