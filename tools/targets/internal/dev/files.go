package dev

import (
	"path/filepath"
	"slices"
	"strings"
)

// goPackage is what go list says of a package.
type goPackage struct {
	Dir                       string
	EmbedPatterns, EmbedFiles []string
	Module                    *goModule // nil in the standard library
}

type goModule struct {
	Dir, Version string
	Replace      *goModule
}

// editable reports whether the module is a directory of someone's, and not a version.
func (m *goModule) editable() bool { return m != nil && (m.Version == "" || m.Replace.editable()) }

// sources is what a build reads, and would read if it were there.
type sources struct {
	packages map[string]bool
	embeds   []string // patterns
	dirs     []string // to watch
}

func sourcesOf(packages []goPackage) sources {
	s := sources{packages: map[string]bool{}}
	for _, p := range packages {
		if !p.Module.editable() {
			continue
		}
		s.packages[p.Dir], s.dirs = true, append(s.dirs, p.Dir, p.Module.Dir)
		for _, pattern := range p.EmbedPatterns {
			s.embeds = append(s.embeds, filepath.Join(escapeGlob(p.Dir), strings.TrimPrefix(pattern, "all:")))
		}
		for _, file := range p.EmbedFiles {
			s.dirs = append(s.dirs, filepath.Dir(filepath.Join(p.Dir, file)))
		}
	}
	slices.Sort(s.dirs)
	s.dirs = slices.Compact(s.dirs)
	return s
}

func escapeGlob(name string) string {
	return strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]").Replace(name)
}

func (s *sources) has(name string) bool {
	switch base := filepath.Base(name); {
	case isScratch(base), strings.HasSuffix(base, "_test.go"):
		return false
	case slices.Contains([]string{"go.mod", "go.sum", "go.work"}, base):
		return true
	case s.packages[filepath.Dir(name)] && slices.Contains([]string{".go", ".s"}, filepath.Ext(base)):
		return true
	}
	// A pattern that names a directory embeds all that is below it.
	for ; name != filepath.Dir(name); name = filepath.Dir(name) {
		if slices.ContainsFunc(s.embeds, func(pattern string) bool { ok, _ := filepath.Match(pattern, name); return ok }) {
			return true
		}
	}
	return false
}

// isAsset reports whether a file of the project may be one that a game loads as it
// runs: anything under a directory named assets, and pictures, sounds, fonts, maps
// and shaders wherever they are.
func isAsset(name string) bool {
	const kinds = ".png .jpg .jpeg .gif .webp .bmp .ase .aseprite .wav .ogg .mp3 .flac .opus .ttf .otf .ttc .tmx .tmj .tsx .tsj .tx .tj .kage"
	return !isScratch(filepath.Base(name)) && (slices.Contains(strings.Fields(kinds), strings.ToLower(filepath.Ext(name))) ||
		slices.Contains(strings.Split(filepath.ToSlash(filepath.Dir(name)), "/"), "assets"))
}

// isScratch reports whether a name is that of an editor's swap, lock or backup file.
func isScratch(base string) bool {
	return strings.HasPrefix(base, ".") || strings.HasPrefix(base, "#") || strings.HasSuffix(base, "~")
}

// isIgnoredDir reports whether a directory holds outputs, or other people's files.
func isIgnoredDir(base string) bool {
	return isScratch(base) || slices.Contains([]string{"dist", "out", "testdata", "node_modules", "vendor"}, base)
}
