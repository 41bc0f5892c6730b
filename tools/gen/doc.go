// Gen writes and checks the stubs that stand in for gated code.
//
//	gen stubs [-tags LIST] [packages]
//	gen check [-tags LIST] [packages]
//
// A file is gated if its //go:build line asks for hosanna_dev, for
// hosanna_telemetry, or for a tag in LIST. For x.go, stubs writes x_stub.go,
// which gives all other builds the same API with nothing behind it: empty
// functions, and structs without their unexported fields. It removes the stubs
// that are no longer needed, and on an error it changes nothing. The packages
// default to the current one, which suits go:generate.
//
// Check changes nothing. It fails on a missing, stale or orphaned stub, on a
// misspelt tag, and on what the analyzer in package stubcost finds.
//
// # Directives
//
// In the comment above a gated function or method, give the stub a body of your
// own, over as many lines as it takes. It may use the gated file's imports.
//
//	// Damage returns the damage that the player really takes.
//	//
//	//hosanna:release return hit
//	func Damage(hit int) int { ... }
//
// Above a constant or variable, the directive gives its value. Alone on its line
// it asks for plain zero values, where gen would refuse or avoid them:
//
//	//hosanna:release
//	func EachSpan(visit func(Span)) { ... }
//
// Anywhere in a package, ask for a constant that is true in the builds with a tag:
//
//	//hosanna:guard Cheats cheats
//
// On a line that check reports, or on the line above, accept the cost:
//
//	//hosanna:allow runs once, at start-up
//
// # Cost
//
// Gen compiles nothing. It type-checks the packages that have gated files, and
// the declarations that they import, from source.
package main
