//go:build !hosanna_dev && !hosanna_telemetry

package rules

import (
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/internal/tutorial"
)

func read(t *testing.T, name string) string {
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(data)
}

func pages(t *testing.T) []string {
	top, err := filepath.Glob(root + "/*.md")
	require.NoError(t, err)
	docs, err := filepath.Glob(root + "/docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, docs)
	return append(top, docs...)
}

func squeeze(code string) string { return strings.Join(strings.Fields(code), " ") }

// sources returns the text of all Go files, less their layout.
func sources(t *testing.T) string {
	var all strings.Builder
	require.NoError(t, filepath.WalkDir(root, func(name string, _ fs.DirEntry, err error) error {
		if filepath.Ext(name) == ".go" {
			all.WriteString(squeeze(read(t, name)))
		}
		return err
	}))
	return all.String()
}

// A block of Go is a copy of code that the workspace compiles, or else a whole
// file, which is type-checked here as a package of its own. So is each step of the tutorial.
func TestTheManualsCodeCompiles(t *testing.T) {
	fenced := regexp.MustCompile("(?s)```go\n(.*?)```")
	wholeFile := regexp.MustCompile(`(?m)^package \w+$`)
	compiled, packages := sources(t), tutorialSteps(t)
	for _, page := range pages(t) {
		if filepath.Base(page) == "tutorial.md" {
			continue
		}
		for i, match := range fenced.FindAllStringSubmatch(read(t, page), -1) {
			code := match[1]
			if !strings.Contains(compiled, squeeze(code)) && assert.Regexp(t, wholeFile, code, "%s: this excerpt stands in no Go file", page) {
				packages[fmt.Sprintf("%s, block %d", filepath.Base(page), i+1)] = tutorial.Files{"main.go": code}
			}
		}
	}
	typeCheck(t, packages)
}

// tutorialSteps returns the project after each step.
func tutorialSteps(t *testing.T) map[string]tutorial.Files {
	steps, err := tutorial.Follow(os.DirFS(root))
	require.NoError(t, err)
	require.NotEmpty(t, steps)
	packages := map[string]tutorial.Files{}
	for i, step := range steps {
		for name, text := range step {
			if filepath.Ext(name) == ".go" {
				formatted, err := format.Source([]byte(text))
				require.NoError(t, err, "%s after step %d", name, i+1)
				assert.Equal(t, string(formatted), text, "%s is not as gofmt has it after step %d", name, i+1)
			}
		}
		packages[fmt.Sprint("tutorial.md, step ", i+1)] = step
	}
	return packages
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	code := regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	link := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`)
	heading := regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); !assert.NoError(t, err, page) || anchor == "" {
				continue
			}
			assert.True(t, slices.ContainsFunc(heading.FindAllStringSubmatch(read(t, target), -1), func(h []string) bool {
				return strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == anchor
			}), "%s: %s has no heading %q", page, target, anchor)
		}
	}
}
