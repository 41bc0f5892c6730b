// Package tutorial follows docs/tutorial.md as a reader would, and gives the files that
// the reader has after each step. The page is the only copy of that code.
//
// A step is a section with a numbered heading. A block of Go in it is a whole file, and
// a diff changes one; both belong to the last Go file that the text before them names.
// Of the shell commands, rm and cp are followed.
package tutorial

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

//go:generate go run ../../examples/internal/tutorialart ../../docs/tutorial
//go:generate go run ./pictures ../..

// Files is a project: the text of each file, by its path with slashes.
type Files map[string]string

var (
	stepHeading = regexp.MustCompile(`(?m)^## \d+\. `)
	block       = regexp.MustCompile("(?s)(.*?)```(\\w+)\n(.*?)```")
	lastGoFile  = regexp.MustCompile("(?s).*`(\\w+\\.go)`")
)

// Follow returns the project after each step, given the repository's root.
func Follow(root fs.FS) ([]Files, error) {
	page, err := fs.ReadFile(root, "docs/tutorial.md")
	if err != nil {
		return nil, err
	}
	files := Files{}
	if err := files.copy(root, "tools/gen/internal/scaffold/_project", "."); err != nil {
		return nil, err
	}
	var steps []Files
	for i, section := range stepHeading.Split(string(page), -1)[1:] {
		for _, match := range block.FindAllStringSubmatch(section, -1) {
			if err := files.apply(root, match[1], match[2], match[3]); err != nil {
				return nil, fmt.Errorf("step %d of the tutorial: %w", i+1, err)
			}
		}
		steps = append(steps, maps.Clone(files))
	}
	return steps, nil
}

func (f Files) apply(root fs.FS, prose, language, code string) error {
	if language == "sh" {
		return f.shell(root, code)
	}
	if language != "go" && language != "diff" {
		return nil
	}
	name := lastGoFile.FindStringSubmatch(prose)
	switch {
	case name == nil:
		return fmt.Errorf("the text does not say which file this belongs to:\n%s", code)
	case language == "diff":
		return f.patch(name[1], code)
	}
	f[name[1]] = code
	return nil
}

// patch applies a diff whose hunks are separated by lines that begin with @@.
func (f Files) patch(name, diff string) error {
	for _, hunk := range regexp.MustCompile(`(?m)^@@.*\n`).Split(diff, -1) {
		var before, after string
		for line := range strings.Lines(hunk) {
			if line == "\n" {
				line = " \n"
			}
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		if n := strings.Count(f[name], before); n != 1 && hunk != "" {
			return fmt.Errorf("%s has these lines %d times:\n%s", name, n, before)
		}
		f[name] = strings.Replace(f[name], before, after, 1)
	}
	return nil
}

func (f Files) shell(root fs.FS, commands string) error {
	for line := range strings.Lines(commands) {
		switch words := strings.Fields(strings.Replace(line, " -r ", " ", 1)); words[0] {
		case "cp":
			from := strings.TrimPrefix(words[1], "/path/to/clone/")
			if err := f.copy(root, from, path.Join(words[2], path.Base(from))); err != nil {
				return err
			}
		case "rm":
			for _, target := range words[1:] {
				had := len(f)
				maps.DeleteFunc(f, func(name, _ string) bool { return strings.HasPrefix(name+"/", target+"/") })
				if len(f) == had {
					return fmt.Errorf("there is no %s to remove", target)
				}
			}
		}
	}
	return nil
}

func (f Files) copy(root fs.FS, from, to string) error {
	return fs.WalkDir(root, from, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		f[path.Join(to, strings.TrimPrefix(name, from))] = string(data)
		return err
	})
}

// Package is where [Files.Overlay] puts a project, seen from the repository's root.
const Package = "./examples/sheepdog"

// Overlay writes the project into a scratch directory, and returns the flag that makes
// the go command see it at [Package].
func (f Files) Overlay(scratch string) (flag string, err error) {
	replace := map[string]string{}
	for name, text := range f {
		file := filepath.Join(scratch, strings.ReplaceAll(name, "/", "-"))
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			return "", err
		}
		replace[path.Join(Package, name)] = file
	}
	data, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	file := filepath.Join(scratch, "overlay.json")
	return "-overlay=" + file, os.WriteFile(file, data, 0o644)
}
