// Package targets holds mage targets that test, build, verify and package any Go
// project in all of its variants. Import it into a magefile:
//
//	//go:build mage
//
//	package main
//
//	//mage:import
//	import _ "github.com/hosanna-go/hosanna/tools/targets"
//
// It finds the project's main packages by itself. [Configure] sets a name, platforms,
// tags and the rest. Everything that it writes goes into the directory dist.
package targets
