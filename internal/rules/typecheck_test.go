//go:build !hosanna_dev && !hosanna_telemetry

package rules

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/internal/tutorial"
	"github.com/hosanna-go/hosanna/tools/targets/project"
)

// typeCheck checks the Go files of each package against the workspace, in dev-telemetry.
// That takes a small part of the time that compiling them would.
func typeCheck(t *testing.T, packages map[string]tutorial.Files) {
	fset, parsed, exports := token.NewFileSet(), map[string][]*ast.File{}, map[string]string{}
	for pkg, files := range packages {
		for name, text := range files {
			if path.Ext(name) != ".go" {
				continue
			}
			file, err := parser.ParseFile(fset, pkg+": "+name, text, parser.SkipObjectResolution)
			require.NoError(t, err)
			parsed[pkg] = append(parsed[pkg], file)
			for _, spec := range file.Imports {
				exports[strings.Trim(spec.Path.Value, `"`)] = ""
			}
		}
	}
	args := []string{"list", "-export", "-tags=hosanna_dev,hosanna_telemetry", "-f={{.ImportPath}} {{.Export}}"}
	out, err := project.Shell{Dir: root}.Output(t.Context(), "go", slices.AppendSeq(args, maps.Keys(exports))...)
	require.NoError(t, err)
	for line := range strings.SplitSeq(out, "\n") {
		imported, file, _ := strings.Cut(line, " ")
		exports[imported] = file
	}
	config := types.Config{Importer: importer.ForCompiler(fset, "gc", func(imported string) (io.ReadCloser, error) {
		return os.Open(exports[imported])
	})}
	for pkg, files := range parsed {
		_, err := config.Check(pkg, fset, files, nil)
		assert.NoError(t, err)
	}
}
