package game

import "probe"

type world struct {
	span   probe.Span
	name   string
	cells  []int
	pair   [2]int
	scores map[string]int
	spans  []probe.Span
	events chan int
	any    any
}

type padded struct {
	name string
	span probe.Span // want `as the last field it pads the struct`
}

func describe() string { return "" }

func callback() func() { return nil }

func costly(w *world, i int) {
	probe.Log(describe())          // want `argument of the stub Log still costs a call; put the call behind a guard constant \(//hosanna:guard NAME probes\)`
	probe.Log(1, w.name+"!")       // want `a concatenation`
	probe.Log(w.scores["a"])       // want `a map look-up`
	probe.Log(w.cells[0])          // want `a bounds check`
	probe.Log(w.pair[i])           // want `a bounds check`
	probe.Log(w.name[1:])          // want `a bounds check`
	probe.Log(w.any.(int))         // want `a type assertion`
	probe.Log(<-w.events)          // want `a channel receive`
	probe.Log([]byte(w.name))      // want `a conversion that copies`
	probe.Log(1 / i)               // want `division by zero`
	probe.Log(map[int]int{i: 1})   // want `the filling of a map`
	probe.Log(len(describe()) + 1) // want `a call`
	probe.Show[string](describe()) // want `a call`
	probe.Begin(describe()).End()  // want `a call`
	w.spans[i].End()               // want `the receiver of the stub End still costs a bounds check`
	probe.Measure(describe(), nil) // want `a call`

	defer w.span.End()              // want `defer costs time even though End is a stub`
	defer probe.Begin("a").End()    // want `defer costs time`
	defer probe.Trace("a")()        // want `defer costs time`
	defer func() { w.span.End() }() // want `defer costs time`
	go probe.Log()                  // want `go costs time`

	end := probe.Trace("a") // want `returns a closure`
	end()
	log := probe.Log // want `used as a function value`
	log()
	var ender probe.Ender = w.span // want `goes into an interface`
	ender.End()                    // want `called through a gated interface`
	finish(w.span)                 // want `goes into an interface`
	probe.Hook()                   // want `the stub Hook is a variable`
}

func finish(interface{ End() }) {}

func free(w *world, i int) {
	const prefix = "a"
	probe.Log(prefix+"b", i+1, i/2, w.name, &w.cells, w.pair[1], len(w.cells), float64(i), min(i, 1), w.cells[:])
	probe.Log(probe.Count(), struct{ x int }{i}, func() string { return describe() })
	probe.Measure("a", callback())
	defer probe.Measure("a", nil)
	_ = probe.Damage(w.cells[i])
	span := probe.Begin("a")
	span.End()
	var _ probe.Ender = span

	probe.Log(describe()) //hosanna:allow once a level
	//hosanna:allow once a level
	defer span.End()
}

func guarded(w *world, verbose bool) {
	if probe.On {
		defer probe.Log(describe())
	} else {
		probe.Log(describe()) // want `a call`
	}
	if verbose && probe.On {
		probe.Log(describe())
	}
	if verbose || probe.On {
		probe.Log(describe()) // want `a call`
	}
	if !probe.On {
		w.name = ""
	} else {
		probe.Log(describe())
	}
	_ = probe.On && probe.Begin(describe()) == probe.Span{}
	for i := 0; probe.On && i < 2; i++ {
		probe.Log(w.cells[i])
	}
	switch {
	case probe.On:
		probe.Log(describe())
	case verbose:
		probe.Log(describe()) // want `a call`
	}
	if !probe.On || !verbose {
		return
	}
	probe.Log(describe())
}

func Step(w *world) {
	if probe.On {
		w.onlyGuarded()
		alsoUnguarded()
	}
	alsoUnguarded()
}

func (w *world) onlyGuarded() { deeper(w) }

func deeper(w *world) { probe.Log(w.cells[0]) }

func alsoUnguarded() { probe.Log(describe()) } // want `a call`

func boxed(w *world) probe.Ender {
	type holder struct{ e probe.Ender }
	_ = []probe.Ender{w.span}                    // want `goes into an interface`
	_ = holder{w.span}                           // want `goes into an interface`
	_ = []*holder{{e: w.span}}                   // want `goes into an interface`
	_ = append([]probe.Ender{}, nil, w.span)     // want `goes into an interface`
	defer func() { w.span.End(); probe.Log() }() // want `defer costs time`
	defer func() { w.span.End(); describe() }()
	if probe.On {
		return w.span
	}
	return w.span // want `goes into an interface`
}

func ignored() {
	probe.Register(func() { probe.Log(describe()) })
	probe.Log(probe.Count)
	probe.Measure("a", func() { probe.Log(describe()) }) // want `a call`
}

func otherGuards(verbose bool) {
	const mine, name = probe.On, "release"
	if probe.Enabled() && verbose {
		probe.Log(describe())
	}
	switch mine {
	case true:
		probe.Log(describe())
	}
	switch name {
	default:
		probe.Log(describe())
	case "dev", "dev-telemetry":
		probe.Log(describe())
	case "release":
		probe.Log(describe()) // want `a call`
		fallthrough
	case "telemetry":
		probe.Log(describe()) // want `a call`
	}
	switch {
	case !mine:
		break
	}
	probe.Log(describe()) // want `a call`
	switch {
	case mine, probe.On:
		probe.Log(describe())
	default:
		return
	}
	probe.Log(describe())
}
