package verify

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// function is one function of the compiler's assembly listing, or a variable,
// which can hold one, as in var now = time.Now.
type function struct {
	name  string
	file  string   // where it is declared
	code  string   // its bytes, in hexadecimal
	refs  []string // the symbols that the linker fills in, in order
	fused []string // the source lines of its fused multiply-adds
}

// compile returns the functions of the packages.
func compile(ctx context.Context, sh project.Shell, v project.Variant, packages ...string) ([]*function, error) {
	// Unlike go build, go list -export links nothing and writes no program.
	args := append([]string{"list", "-export", "-f", "{{/* the listing is all */}}", "-gcflags=-S", "-tags=" + v.Tags}, packages...)
	out, err := sh.Command(ctx, "go", args...).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("compiling %s: %w\n%s", v.Name, err, out[max(0, len(out)-2000):])
	}
	return parseListing(string(out)), nil
}

var (
	headLine  = regexp.MustCompile(`^(.+?) (?:STEXT|SDATA) `)
	bytesLine = regexp.MustCompile(`^\t0x[0-9a-f]+((?: [0-9a-f]{2})+)  `)
	refLine   = regexp.MustCompile(`^\trel \d+\+\d+ t=\S+ (.+?)[+-]\d+$`)
	textLine  = regexp.MustCompile(`\((.*):\d+\)\tTEXT\t`)
	fusedLine = regexp.MustCompile(`\((.*)\)\tVFN?M(?:ADD|SUB)`)
)

func parseListing(listing string) []*function {
	var all []*function
	var f *function // nil inside any other symbol
	for line := range strings.SplitSeq(listing, "\n") {
		switch {
		case !strings.HasPrefix(line, "\t"):
			f = nil
			if match := headLine.FindStringSubmatch(line); match != nil {
				f = &function{name: match[1]}
				all = append(all, f)
			}
		case f == nil:
		case f.file == "" && textLine.MatchString(line):
			f.file = textLine.FindStringSubmatch(line)[1]
		case strings.Contains(line, "\tVF"):
			if match := fusedLine.FindStringSubmatch(line); match != nil {
				f.fused = append(f.fused, match[1])
			}
		default:
			if match := bytesLine.FindStringSubmatch(line); match != nil {
				f.code += match[1]
			} else if match := refLine.FindStringSubmatch(line); match != nil {
				f.refs = append(f.refs, match[1])
			}
		}
	}
	return all
}
