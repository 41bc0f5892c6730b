// Package matrix compiles programs into dist/GOOS-GOARCH/VARIANT/, in parallel.
package matrix

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"text/tabwriter"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Row is a program on a platform.
type Row struct {
	Program  project.Program
	Platform project.Platform
}

// Rows pairs each program with each of its platforms, a platform's rows together.
func Rows(programs []project.Program) []Row {
	var rows []Row
	var order []project.Platform
	for _, program := range programs {
		for _, platform := range program.Platforms {
			rows, order = append(rows, Row{program, platform}), append(order, platform)
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return slices.Index(order, a.Platform) - slices.Index(order, b.Platform) })
	return rows
}

func (r Row) file(v project.Variant) string {
	return path.Join("dist", r.Platform.String(), v.Name, r.Platform.Executable(r.Program.Name))
}

// Build compiles every variant of every row, and prints their sizes.
func Build(ctx context.Context, p *project.Project, out io.Writer, rows []Row, variants []project.Variant) error {
	var tasks []Task
	for _, row := range rows {
		for _, variant := range variants {
			job := project.Job{Program: row.Program, Variant: variant, Platform: row.Platform, Out: p.Path(row.file(variant))}
			tasks = append(tasks, Task{row.file(variant), row.Platform, func() error {
				err := p.Compile(ctx, job)
				// An older file must not pass for this build.
				if err != nil {
					if stale := os.Remove(job.Out); !errors.Is(stale, fs.ErrNotExist) {
						return errors.Join(err, stale)
					}
				}
				return err
			}})
		}
	}
	fmt.Fprintln(out, "building into dist")
	return errors.Join(Run(ctx, out, tasks), printSizes(out, p, rows, variants))
}

func printSizes(out io.Writer, p *project.Project, rows []Row, variants []project.Variant) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprint(table, "\nplatform\tprogram")
	for _, variant := range variants {
		fmt.Fprint(table, "\t", variant.Name)
	}
	for _, row := range rows {
		fmt.Fprintf(table, "\n%s\t%s", row.Platform, row.Program.Name)
		for _, variant := range variants {
			if info, err := os.Stat(p.Path(row.file(variant))); err == nil {
				fmt.Fprintf(table, "\t%4.1f MB", float64(info.Size())/1e6)
			} else {
				fmt.Fprint(table, "\tFAIL")
			}
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}
