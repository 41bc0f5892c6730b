//go:build probes

package probe

//hosanna:guard On probes

var lines []any

func Log(values ...any) { lines = append(lines, values...) }

func Show[T any](value T) { Log(value) }

func Count() int { return len(lines) }

func Trace(name string) func() { return func() { Log(name) } }

//hosanna:release f()
func Measure(name string, f func()) { Log(name); f() }

//hosanna:release return hit
func Damage(hit int) int { return 0 }

type Span struct{ name string }

func Begin(name string) Span { return Span{name} }

func (s Span) End() { Log(s.name) }

type Ender interface{ End() }

func Enabled() bool { return len(lines) > 0 }

func Register(f func()) { Log(f != nil) }

var Hook = func() { Log() }
