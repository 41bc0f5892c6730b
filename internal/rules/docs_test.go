//go:build !hosanna_dev && !hosanna_telemetry

package rules

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/targets/project"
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
// file, which is compiled here as a package of its own among the examples.
func TestTheManualsCodeCompiles(t *testing.T) {
	fenced := regexp.MustCompile("(?s)```go\n(.*?)```")
	wholeFile := regexp.MustCompile(`(?m)^package \w+$`)
	compiled, overlay := sources(t), map[string]string{}
	var packages []string
	for _, page := range pages(t) {
		for i, match := range fenced.FindAllStringSubmatch(read(t, page), -1) {
			code := match[1]
			if strings.Contains(compiled, squeeze(code)) {
				continue
			}
			if !assert.Regexp(t, wholeFile, code, "%s: this excerpt stands in no Go file", page) {
				continue
			}
			pkg := fmt.Sprintf("./examples/manual/%s/block%d", filepath.Base(page), i+1)
			file := filepath.Join(t.TempDir(), "main.go")
			require.NoError(t, os.WriteFile(file, []byte(code), 0o644))
			overlay[pkg+"/main.go"], packages = file, append(packages, pkg)
		}
	}
	if len(packages) == 0 {
		return
	}
	data, err := json.Marshal(map[string]any{"Replace": overlay})
	require.NoError(t, err)
	overlayFile := filepath.Join(t.TempDir(), "overlay.json")
	require.NoError(t, os.WriteFile(overlayFile, data, 0o644))
	args := []string{"list", "-export", "-tags=hosanna_dev,hosanna_telemetry,mage", "-overlay=" + overlayFile}
	require.NoError(t, project.Shell{Dir: root}.Quiet(t.Context(), "go", append(args, packages...)...))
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
