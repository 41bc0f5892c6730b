//go:build probes

package probe

//hosanna:guard On probes

var lines []any

//hosanna:release
func Log(values ...any) { lines = append(lines, values...) }

//hosanna:release
func Show[T any](value T) { Log(value) }

//hosanna:release
func Count() int { return len(lines) }

//hosanna:release
func Trace(name string) func() { return func() { Log(name) } }

//hosanna:release f()
func Measure(name string, f func()) { Log(name); f() }

//hosanna:release return hit
func Damage(hit int) int { return 0 }

type Span struct{ name string }

//hosanna:release
func Begin(name string) Span { return Span{name} }

//hosanna:release
func (s Span) End() { Log(s.name) }

type Ender interface{ End() }

//hosanna:release
func Enabled() bool { return len(lines) > 0 }

//hosanna:release
func Register(f func()) { Log(f != nil) }

//hosanna:release
var Hook = func() { Log() }
