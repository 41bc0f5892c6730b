package pack

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/hosanna-go/hosanna/tools/targets/project"
)

const (
	destination = "dist/package"
	checksums   = "SHA256SUMS"
)

// deliver moves the packages in staged to their destination, lists them there as
// sha256sum does, and prints their sizes.
func deliver(out io.Writer, p *project.Project, staged string) error {
	packages, err := collect(staged, []string{"."})
	if err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(p.Path(destination), 0o755), removeEarlier(out, p, staged)); err != nil {
		return err
	}
	var list []byte
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	for _, file := range packages {
		line, err := checksumLine(file)
		if err != nil {
			return err
		}
		if err := os.Rename(file.source, p.Path(destination, file.name)); err != nil {
			return err
		}
		list = append(list, line...)
		fmt.Fprintf(table, "\n%s/%s\t%4.1f MB", destination, file.name, float64(file.size)/1e6)
	}
	fmt.Fprintf(table, "\n%s/%s\n", destination, checksums)
	return errors.Join(os.WriteFile(p.Path(destination, checksums), list, 0o644), table.Flush())
}

func checksumLine(file entry) (string, error) {
	sum := sha256.New()
	err := file.copyTo(sum)
	return fmt.Sprintf("%x  %s\n", sum.Sum(nil), file.name), err
}

// removeEarlier removes the packages of the last run, and names those that have no
// successor in staged. A file that has been changed since, or that came from
// elsewhere, is not ours to remove.
func removeEarlier(out io.Writer, p *project.Project, staged string) error {
	list, err := os.ReadFile(p.Path(destination, checksums))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for listed := range strings.Lines(string(list)) {
		_, name, _ := strings.Cut(strings.TrimSpace(listed), "  ")
		file := entry{name: name, source: p.Path(destination, path.Base(name))}
		if line, unreadable := checksumLine(file); unreadable == nil && line == listed {
			err = errors.Join(err, os.Remove(file.source))
			if _, missing := os.Stat(filepath.Join(staged, name)); missing != nil {
				fmt.Fprintf(out, "removed the last run's %s\n", name)
			}
		}
	}
	return err
}
