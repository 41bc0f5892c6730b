//go:build !js

package hosts

import (
	"flag"
	"os"
)

func commandLine(*flag.FlagSet) []string { return os.Args[1:] }
