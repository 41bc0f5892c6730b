// Package pin keeps the modules installable from outside the workspace.
//
// No go.mod has a replace. Each requires its siblings at a commit of this
// repository, its pin, and go.work replaces those versions by the directories.
// The repository is not published, so the go command is made to fetch siblings
// from the local clone and never from a proxy.
package pin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/hosanna-go/hosanna/internal/workspace"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// FromClone returns sh with the go command fetching our modules from a local
// git repository, and ignoring go.work. Git does not read the user's global
// settings, where the manual's rewrite to another clone would outrank this one.
func FromClone(sh project.Shell, repository string) project.Shell {
	return sh.With("GOWORK=off", "GOPRIVATE="+workspace.Prefix, "GONOPROXY="+workspace.Prefix, "GONOSUMDB="+workspace.Prefix,
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url."+FileURL(repository)+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+workspace.Prefix)
}

// Update moves every stale or missing pin to HEAD, tidies the modules and
// rewrites the replacements in go.work.
func Update(ctx context.Context, sh project.Shell, out io.Writer) error {
	g, err := readGraph(sh.Dir)
	if err != nil {
		return err
	}
	head, err := Resolve(ctx, sh, "HEAD")
	if err != nil {
		return err
	}
	stale, err := staleSiblings(ctx, sh, g)
	if err != nil {
		return err
	}
	for _, sibling := range stale {
		if same, err := unchangedSince(ctx, sh, sibling, "HEAD"); err != nil {
			return err
		} else if !same {
			return fmt.Errorf("%s has changes that are not committed, and a pin names a commit: commit them first", sibling)
		}
	}
	for _, module := range g.modules {
		moved := slices.DeleteFunc(slices.Clone(g.needs[module]), func(m workspace.Module) bool { return !slices.Contains(stale, m) })
		if err := requireAndTidy(ctx, sh, module, moved, head.Version); err != nil {
			return err
		}
	}
	if err := writeReplacements(sh.Dir, g.modules); err != nil {
		return err
	}
	if len(stale) == 0 {
		fmt.Fprintln(out, "The pins are current.")
		return nil
	}
	fmt.Fprintf(out, "Pinned %v at %s. Commit the change.\n", stale, head.Version)
	if stale, err = staleSiblings(ctx, sh, g); err == nil && len(stale) > 0 {
		fmt.Fprintf(out, "Tidying changed the requirements of %v, so then pin and commit once more.\n", stale)
	}
	return err
}

// Tidy runs go mod tidy in every module, against the siblings as pinned.
func Tidy(ctx context.Context, sh project.Shell) error {
	modules, err := workspace.Modules(sh.Dir)
	if err != nil {
		return err
	}
	for _, module := range modules {
		if err := requireAndTidy(ctx, sh, module, nil, ""); err != nil {
			return err
		}
	}
	return writeReplacements(sh.Dir, modules)
}

// requireAndTidy makes a module require siblings at a version. If tidying then
// fails, go.mod is put back, since go.work would not know the new version.
func requireAndTidy(ctx context.Context, sh project.Shell, module workspace.Module, siblings []workspace.Module, version string) error {
	name := filepath.Join(module.Dir(sh.Dir), "go.mod")
	before, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	inModule := FromClone(sh, sh.Dir).In(module.Dir(sh.Dir))
	for _, sibling := range siblings {
		err = errors.Join(err, inModule.Quiet(ctx, "go", "mod", "edit", "-require="+sibling.Path()+"@"+version))
	}
	if err = errors.Join(err, inModule.Quiet(ctx, "go", "mod", "tidy")); err != nil {
		return errors.Join(fmt.Errorf("in %s: %w", module, err), os.WriteFile(name, before, 0o644))
	}
	return nil
}

// writeReplacements gives go.work one replace for each sibling version that a
// module requires, and no others.
func writeReplacements(root string, modules []workspace.Module) error {
	work, err := workspace.ReadWork(root)
	if err != nil {
		return err
	}
	for _, old := range slices.Clone(work.Replace) {
		if err := work.DropReplace(old.Old.Path, old.Old.Version); err != nil {
			return err
		}
	}
	work.Cleanup()
	var lines []string
	for _, module := range modules {
		pins, err := readPins(root, module)
		if err != nil {
			return err
		}
		for sibling, version := range pins {
			lines = append(lines, fmt.Sprintf("\t%s %s => ./%s\n", sibling.Path(), version, sibling))
		}
	}
	text := modfile.Format(work.Syntax)
	if slices.Sort(lines); len(lines) > 0 {
		text = fmt.Appendf(text, "\nreplace (\n%s)\n", strings.Join(slices.Compact(lines), ""))
	}
	return os.WriteFile(filepath.Join(root, "go.work"), text, 0o644)
}

// readPins returns the version at which a module requires each sibling.
func readPins(root string, module workspace.Module) (map[workspace.Module]string, error) {
	name := filepath.Join(module.Dir(root), "go.mod")
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return parsePins(name, data)
}

func parsePins(name string, goMod []byte) (map[workspace.Module]string, error) {
	file, err := modfile.Parse(name, goMod, nil)
	if err != nil {
		return nil, err
	}
	pins := map[workspace.Module]string{}
	for _, r := range file.Require {
		if dir, ours := strings.CutPrefix(r.Mod.Path, workspace.Prefix+"/"); ours {
			pins[workspace.Module(dir)] = r.Mod.Version
		}
	}
	return pins, nil
}
