package project

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
)

// Platform is a GOOS and a GOARCH.
type Platform struct{ OS, Arch string }

// Host returns the platform that the targets run on.
func Host() Platform { return Platform{runtime.GOOS, runtime.GOARCH} }

// Browser returns the platform of a web page.
func Browser() Platform { return Platform{"js", "wasm"} }

// String returns a name that suits a directory, such as linux-amd64.
func (p Platform) String() string { return p.OS + "-" + p.Arch }

// Shell returns sh with GOOS and GOARCH set for p.
func (p Platform) Shell(sh Shell) Shell { return sh.With("GOOS="+p.OS, "GOARCH="+p.Arch) }

// Executable returns the name that a program's file has on p.
func (p Platform) Executable(name string) string {
	switch {
	case p.OS == "windows":
		return name + ".exe"
	case p.Arch == "wasm":
		return name + ".wasm"
	}
	return name
}

var platformPair = regexp.MustCompile(`^([a-z0-9]+)[/-]([a-z0-9]+)$`)

// ParsePlatforms reads pairs such as linux/amd64, and drops repeated ones.
func ParsePlatforms(pairs ...string) ([]Platform, error) {
	var platforms []Platform
	for _, pair := range pairs {
		match := platformPair.FindStringSubmatch(pair)
		if match == nil {
			return nil, fmt.Errorf("the platform %q is not GOOS/GOARCH, such as linux/amd64; go tool dist list has them all", pair)
		}
		if p := (Platform{match[1], match[2]}); !slices.Contains(platforms, p) {
			platforms = append(platforms, p)
		}
	}
	return platforms, nil
}
