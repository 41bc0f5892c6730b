// Package pack turns release builds into the files that people download.
//
// Nothing of the machine, the clock or the project's place goes into a package, so one
// commit and one version of Go always give the same bytes.
package pack

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/hosanna-go/hosanna/tools/targets/internal/matrix"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// parcel is one program on one platform, on its way into an archive.
type parcel struct {
	matrix.Row
	project *project.Project
	release release
	icon    icon
	files   []entry // those of Program.Files
	scratch string
}

// format is how programs are shipped on a platform.
type format struct {
	suffix   string
	contents func(parcel, context.Context) ([]entry, error)
	write    func(io.Writer, []entry, time.Time) error
}

func (c parcel) format() format {
	system := c.Platform.String()
	switch {
	case c.Platform == project.Browser():
		return format{"web.zip", parcel.page, writeZip}
	case c.Platform.OS == "windows":
		return format{system + ".zip", parcel.windows, writeZip}
	case c.Platform.OS == "darwin" && c.Program.Kind == project.Window:
		return format{system + ".zip", parcel.app, writeZip}
	}
	return format{system + ".tar.gz", parcel.plain, writeTarGz}
}

func (c parcel) name() string {
	return c.Program.Name + "-" + c.release.version + "-" + c.format().suffix
}

// Run packs each row, and writes the packages and their checksums into
// dist/package. If any fails, that directory stays as it was.
func Run(ctx context.Context, p *project.Project, out io.Writer, rows []matrix.Row) error {
	r, err := describeRelease(ctx, p)
	if err != nil {
		return err
	}
	parcels := make([]parcel, len(rows))
	for i, row := range rows {
		c := &parcels[i]
		*c = parcel{Row: row, project: p, release: r}
		if c.icon, err = loadIcon(row.Program); err != nil {
			return err
		}
		if c.files, err = collect(p.Path(), row.Program.Files); err != nil {
			return fmt.Errorf("the files of %s: %w", row.Program.Name, err)
		}
	}

	// The scratch directory is in dist so that a rename can move the result.
	if err := os.MkdirAll(p.Path("dist"), 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(p.Path("dist"), ".package-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	staged := filepath.Join(scratch, "package")
	if err := os.Mkdir(staged, 0o755); err != nil {
		return err
	}
	tasks := make([]matrix.Task, len(parcels))
	for i, c := range parcels {
		c.scratch = filepath.Join(scratch, c.name())
		tasks[i] = matrix.Task{Name: c.name(), Platform: c.Platform, Do: func() error { return c.pack(ctx, staged) }}
	}
	fmt.Fprintf(out, "packing version %s\n", r.version)
	if err := matrix.Run(ctx, out, tasks); err != nil {
		return err
	}
	return deliver(out, p, staged)
}

func (c parcel) pack(ctx context.Context, dir string) error {
	entries, err := c.format().contents(c, ctx)
	if err != nil {
		return err
	}
	if err := checkNames(entries); err != nil {
		return fmt.Errorf("%s: %w", c.name(), err)
	}
	file, err := os.Create(filepath.Join(dir, c.name()))
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	return errors.Join(c.format().write(buffered, entries, c.release.time), buffered.Flush(), file.Close())
}

// compile builds the release, and returns it as an entry with its usual name.
func (c parcel) compile(ctx context.Context, ldflags ...string) (entry, error) {
	name := c.Platform.Executable(c.Program.Name)
	job := project.Job{Program: c.Program, Platform: c.Platform, Out: filepath.Join(c.scratch, name), LDFlags: ldflags}
	if err := c.project.Compile(ctx, job); err != nil {
		return entry{}, err
	}
	program, err := fileEntry(name, job.Out)
	program.executable = true
	return program, err
}

// plain returns a directory that holds the program and its files.
func (c parcel) plain(ctx context.Context) ([]entry, error) {
	program, err := c.compile(ctx)
	return under(c.Program.Name, append([]entry{program}, c.files...)), err
}
