package hosts

import (
	"flag"
	"os"
	"slices"
	"syscall/js"
)

// commandLine adds the page's query to the arguments. Names that are not flags
// are passed over, since sites add their own to links.
func commandLine(set *flag.FlagSet) []string {
	set.Usage = func() {} // a visitor has no command line; the error alone names the flag
	line := slices.Clone(os.Args[1:])
	query := js.Global().Get("URLSearchParams").New(js.Global().Get("location").Get("search"))
	set.VisitAll(func(f *flag.Flag) {
		switch value := query.Call("get", f.Name); {
		case value.IsNull():
		case value.String() == "":
			line = append(line, "-"+f.Name)
		default:
			line = append(line, "-"+f.Name+"="+value.String())
		}
	})
	return line
}
