package targets

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hosanna-go/hosanna/tools/targets/internal/matrix"
	"github.com/hosanna-go/hosanna/tools/targets/internal/pack"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Package packs the release for each platform into dist/package, with checksums.
func Package(
	ctx context.Context,
	program *string, // only these programs, separated by commas
	platform *string, // only these GOOS/GOARCH pairs, separated by commas
) error {
	p, err := openChecked(ctx)
	if err != nil {
		return err
	}
	rows, err := rowsOf(ctx, p, value(program), value(platform))
	if err != nil {
		return err
	}
	return advise(pack.Run(ctx, p, os.Stdout, rows))
}

// rowsOf pairs programs with platforms. An empty list stands for all that the project
// has. A listed platform need not be among those that the project is shipped for.
func rowsOf(ctx context.Context, p *project.Project, programList, platformList string) ([]matrix.Row, error) {
	aimed := *p
	if platformList != "" {
		var err error
		if aimed.Platforms, err = project.ParsePlatforms(strings.Split(platformList, ",")...); err != nil {
			return nil, err
		}
	}
	programs, err := aimed.Programs(ctx, programList)
	if err != nil {
		return nil, err
	}
	rows := slices.DeleteFunc(matrix.Rows(programs), func(r matrix.Row) bool {
		return platformList != "" && !slices.Contains(aimed.Platforms, r.Platform)
	})
	for _, platform := range aimed.Platforms {
		if len(rows) == 0 || platformList != "" && !slices.ContainsFunc(rows, func(r matrix.Row) bool { return r.Platform == platform }) {
			return nil, fmt.Errorf("no program is built for %s: see their build constraints, Details.Platforms and Details.Kind", platform)
		}
	}
	return rows, nil
}
