// Gen writes and checks the stubs that stand in for gated code.
//
//	gen stubs [-tags LIST] [packages]
//	gen check [-costs=false] [-tags LIST] [packages]
//	gen vet [-fix] [-tags LIST] [packages]
//	gen new MODULE [DIR]
//
// A file is gated if its //go:build line asks for hosanna_dev, for
// hosanna_telemetry, or names a tag in LIST, negated or not. For x.go, stubs
// writes x_stub.go, which gives all other builds the same names without the code.
// It removes the stubs that are no longer needed, and on an error it changes
// nothing. The packages default to the current one, which suits go:generate.
//
// Check changes nothing. It fails on what stubs refuses, on a missing, stale or
// orphaned stub, and on what the analyzer in package stubcost finds, unless -costs is false.
//
// Vet runs the analyzers of package playcheck, which find what would break a game's
// replays and rewinds. With -fix it makes the fixes that need no judgement, and reports the rest.
//
// New writes a small game into DIR, with its tests, a magefile and a CI workflow,
// and fetches its modules. It never overwrites a file.
//
// # Directives
//
// Gen does not infer what a stub should do. It refuses a gated function, method,
// constant or variable with no release directive if that is exported, is a method
// of an ungated type, or can be reached outside a guard in a build that lacks it.
// The same goes for an init function, and for an initializer whose calls can reach
// a variable that such a build has.
// It also refuses a stub that would bring a new import into such a build, unless
// that is a plain standard package such as time.
//
// In the comment above a gated function or method, give the stub its body, over
// as many lines as it takes. It may use the gated file's imports.
//
//	// Damage returns the damage that the player really takes.
//	//
//	//hosanna:release return hit
//	func Damage(hit int) int { ... }
//
// Above a constant or variable, the directive gives its value. Alone on its line
// it says that doing nothing is right, with zero values, except that functions and
// maps are empty instead of nil. Above the package clause it says so of all the
// file's functions and methods that have no result.
//
//	//hosanna:release
//	func EachSpan(visit func(Span)) { ... }
//
// Anywhere in a package, ask for a constant that is true in the builds with a tag,
// or in those without:
//
//	//hosanna:guard Cheats cheats
//	//hosanna:guard Metrics !omit_metrics
//
// On a line that check or vet reports, or on the line above, accept the finding:
//
//	//hosanna:allow runs once, at start-up
//
// # Cost
//
// Gen compiles nothing. It type-checks the packages that have gated files, and
// the declarations that they import, from source.
package main
