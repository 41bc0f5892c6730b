//go:build e2e

package browser

import (
	"html/template"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// exitMessage is the last thing that the page logs.
const exitMessage = "the Go program has exited"

const pageTemplate = `<!doctype html>
<meta charset="utf-8">
<link rel="icon" href="data:,">
<script src="wasm_exec.js"></script>
<body>
<script>
var exitStatus = -1; // stays so if the program cannot start
const go = new Go();
go.argv = {{.Args}};
go.exit = status => exitStatus = status;
WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject)
	.then(result => go.run(result.instance))
	.catch(error => console.error(String(error)))
	.finally(() => console.log({{.ExitMessage}}));
</script>
`

// Build compiles the main package pkg for the browser, and returns the file.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	return compile(t, pkg, "build")
}

// BuildTest is like Build for the tests of pkg. In the browser they have no
// files, and take their flags in the form -test.run.
func BuildTest(t testing.TB, pkg string) string {
	t.Helper()
	return compile(t, pkg, "test", "-c", "-vet=off")
}

func compile(t testing.TB, pkg string, args ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "main.wasm")
	// With the site's -trimpath, the two share their compiled packages.
	cmd := exec.CommandContext(t.Context(), "go", append(args, "-trimpath", "-o", file, pkg)...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return file
}

// Support returns the path of one of the scripts with which Go runs WebAssembly.
func Support(t testing.TB, script string) string {
	t.Helper()
	goroot, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	require.NoError(t, err)
	return filepath.Join(strings.TrimSpace(string(goroot)), "lib", "wasm", script)
}

// Serve returns the address of a page that runs wasm.
func Serve(t testing.TB, wasm string, args ...string) string {
	t.Helper()
	page := template.Must(template.New("page").Parse(pageTemplate))

	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		assert.NoError(t, page.Execute(w, map[string]any{"Args": append([]string{"main"}, args...), "ExitMessage": exitMessage}))
	})
	for name, file := range map[string]string{
		"main.wasm":    wasm,
		"wasm_exec.js": Support(t, "wasm_exec.js"),
	} {
		mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, file) })
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}
