package project

import (
	"context"
	"slices"
	"strings"
)

// Gen runs a command of gen, such as "stubs" or "vet -fix", on the packages that match
// the patterns, or on the whole project if there are none. It passes gen the tags of
// [Config.Variants].
func (p *Project) Gen(ctx context.Context, command string, patterns ...string) error {
	return Host().Shell(p.Shell).Run(ctx, "go", p.genArgs(command, patterns...)...)
}

func (p *Project) genArgs(command string, patterns ...string) []string {
	if len(patterns) == 0 {
		patterns = p.Patterns()
	}
	var gates []string
	for _, v := range p.Config.Variants {
		gates = append(gates, v.List()...)
	}
	args := append([]string{"run", "github.com/hosanna-go/hosanna/tools/gen"}, strings.Fields(command)...)
	if slices.Sort(gates); len(gates) > 0 {
		args = append(args, "-tags="+strings.Join(slices.Compact(gates), ","))
	}
	return append(args, patterns...)
}
