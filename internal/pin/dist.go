package pin

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/hosanna-go/hosanna/internal/workspace"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// Dist writes the published modules, as committed at HEAD, into a directory
// that can serve as a file GOPROXY. It answers @main, @latest and each release,
// and holds every pinned version that those need.
func Dist(ctx context.Context, sh project.Shell, out io.Writer, proxy string) error {
	if err := Check(ctx, sh); err != nil {
		return err
	}
	modules, err := workspace.Modules(sh.Dir)
	if err != nil {
		return err
	}
	head, err := Resolve(ctx, sh, "HEAD")
	if err != nil {
		return err
	}
	if err := os.RemoveAll(proxy); err != nil {
		return err
	}
	for _, m := range modules {
		if !m.Published() {
			continue
		}
		released, err := releases(ctx, sh, string(m), "HEAD")
		if err != nil {
			return err
		}
		versions := append([]string{head.Version}, released...)
		for _, version := range versions {
			if err := writeVersion(ctx, sh, proxy, m, version); err != nil {
				return err
			}
		}
		dir := filepath.Join(proxy, filepath.FromSlash(m.Path()))
		err = errors.Join(
			writeInfo(filepath.Join(dir, "@latest"), head),
			writeInfo(filepath.Join(dir, "@v", "main.info"), head),
			os.WriteFile(filepath.Join(dir, "@v", "list"), []byte(strings.Join(released, "\n")), 0o644),
		)
		if err != nil {
			return err
		}
		fmt.Fprintln(out, "packed", m.Path(), strings.Join(versions, " "))
	}
	return nil
}

// writeVersion writes one version of a module, and the siblings that it pins.
func writeVersion(ctx context.Context, sh project.Shell, proxy string, m workspace.Module, version string) error {
	stem := filepath.Join(proxy, filepath.FromSlash(m.Path()), "@v", version)
	if _, err := os.Stat(stem + ".zip"); err == nil {
		return nil
	}
	revision := revisionOf(m, version)
	commit, err := Resolve(ctx, sh, revision)
	if err != nil {
		return err
	}
	goMod, err := sh.Command(ctx, "git", "show", revision+":"+string(m)+"/go.mod").Output()
	if err != nil {
		return fmt.Errorf("reading the go.mod of %s at %s: %w", m, revision, err)
	}
	var archive bytes.Buffer
	err = errors.Join(
		zip.CreateFromVCS(&archive, module.Version{Path: m.Path(), Version: version}, sh.Dir, revision, string(m)),
		os.MkdirAll(filepath.Dir(stem), 0o755),
	)
	if err != nil {
		return err
	}
	pins, err := parsePins(stem+".mod", goMod)
	err = errors.Join(err,
		writeInfo(stem+".info", Commit{version, commit.Time}),
		os.WriteFile(stem+".mod", goMod, 0o644),
		os.WriteFile(stem+".zip", archive.Bytes(), 0o644),
	)
	for sibling, pinned := range pins {
		err = errors.Join(err, writeVersion(ctx, sh, proxy, sibling, pinned))
	}
	return err
}

func writeInfo(name string, c Commit) error {
	data, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o644)
}
