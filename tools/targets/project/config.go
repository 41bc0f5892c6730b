package project

// Config describes a project. Every field may be left out. The names of files
// are relative to the magefile's directory, and written with slashes.
type Config struct {
	// Name is the project's name as people read it, and the title of its program
	// if it has only one. The default is the last element of the module's path.
	Name string
	// Version is written into packages. It begins with up to three numbers, as in
	// 1.4 or 2.0.1-beta. The default is what git describe makes of a tag such as
	// v1.4.0, or else 0.0.0.
	Version string
	// Platforms are GOOS/GOARCH pairs. The default is linux/amd64, linux/arm64,
	// darwin/arm64, windows/amd64 and js/wasm.
	Platforms []string

	// Tags are build tags that every variant has.
	Tags []string
	// Variants are built, tested and verified as well as the standard four. Gen treats
	// files under their tags as gated.
	Variants []Variant
	// LintTags are tags that only lint adds, such as those of slow tests.
	LintTags []string
	// LDFlags are more flags for the linker, written as for go build -ldflags.
	LDFlags string
	// Env holds NAME=value settings for every command. Cgo is off unless
	// CGO_ENABLED=1 is among them.
	Env []string

	// Packages are the package patterns in which to look for programs. The default is
	// the whole project. Main packages in an internal directory are skipped unless a
	// pattern names them exactly.
	Packages []string
	// Programs holds settings for single programs, keyed by [Program.Name].
	Programs map[string]Details
	// Site names the programs that the web targets build. The default is every one
	// that is built for js/wasm.
	Site []string

	// Allow lists import paths that the verify target does not count as leaks.
	Allow []string
}

// Details describe one program. Every field may be left out.
type Details struct {
	// Title is the name that players see, which may be any text. The default is
	// [Config.Name] if the project has one program, and otherwise the program's name.
	Title string
	// Description is a sentence or two for the program's web page.
	Description string
	// Icon is a PNG file. The default is icon.png in the program's directory, or
	// else beside the magefile.
	Icon string
	// Picture is a PNG file that is shown for the program on the site's index page.
	// The default is a frame of the game.
	Picture string
	// ID is the macOS bundle identifier. The default comes from the import path:
	// example.com/game gives com.example.game.
	ID string
	// Files are files and directories to ship beside the program. Hidden files in
	// those directories are left out.
	Files []string
	// Platforms takes the place of [Config.Platforms] for this program.
	Platforms []string
	// Kind is [Window] by default if the program links Ebitengine or exists only for
	// js/wasm, and otherwise [Console].
	Kind Kind
}

// Kind says whether a program has a window or runs in a terminal.
type Kind int

const (
	// Window is a game: it has no console on Windows, is an app on macOS, and has a
	// web page.
	Window Kind = iota + 1
	// Console is a server or a tool: it is started from a terminal, and is built for
	// js/wasm only if its own [Details.Platforms] ask for that.
	Console
)
