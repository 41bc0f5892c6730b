package playcheck

import (
	"cmp"
	"maps"
	"slices"
)

// An atom is a statement about the program, such as "gameplay runs this function".
// Each package contributes rules by which some atoms imply another, and faults that
// count if certain atoms hold. So it does not matter which package has the caller,
// which the interface and which the method: any that imports them all can conclude.
type atom string

const (
	never  atom = ""
	always atom = "always"
)

// key names a function, a parameter, a variable or a field alike in all packages.
type key string

func played(k key) atom  { return atom("played " + k) }  // gameplay runs the function
func runs(k key) atom    { return atom("runs " + k) }    // gameplay or loading code does
func matters(k key) atom { return atom("matters " + k) } // the value or result can affect play
func kept(k key) atom    { return atom("kept " + k) }    // the function value or pointer is stored
func mutates(k key) atom { return atom("mutates " + k) } // its function writes through the parameter
func acts(k key) atom    { return atom("acts " + k) }    // the function has some other effect
func dies(k key) atom    { return atom("dies " + k) }    // actors with this type of data can be killed
func many(k key) atom    { return atom("many " + k) }    // and others can take their places
func cleared(k key) atom { return atom("cleared " + k) } // the field is set to nil where an actor is killed

type rule struct {
	Then  atom
	If    []atom
	Entry string // for a way into gameplay, its name
}

type fault struct {
	Finding
	If     []atom
	Unless atom
}

// summary is what one package contributes.
type summary struct {
	Path     string
	Rules    []rule
	Faults   []fault
	Inlines  map[key]*inline
	Reported []string
}

// summaries is the fact of a package. It includes its dependencies' summaries, since
// some drivers pass on only the facts of direct imports.
type summaries struct{ Packages []*summary }

func (*summaries) AFact()         {}
func (*summaries) String() string { return "summaries" }

func gather(known map[string]*summary) *summaries {
	return &summaries{slices.SortedFunc(maps.Values(known), func(a, b *summary) int { return cmp.Compare(a.Path, b.Path) })}
}

// truths holds the atoms that follow from the rules, each with the name of a way into
// gameplay that it follows from, if any.
type truths map[atom]string

func (t truths) hold(atoms []atom) (entry string, ok bool) {
	for _, a := range atoms {
		from, ok := t[a]
		if !ok {
			return "", false
		}
		entry = cmp.Or(entry, from)
	}
	return entry, true
}

func (all *summaries) solve() truths {
	waiting := map[atom][]*rule{}
	for _, s := range all.Packages {
		for i, r := range s.Rules {
			for _, a := range r.If {
				waiting[a] = append(waiting[a], &s.Rules[i])
			}
		}
	}
	t := truths{always: ""}
	for queue := []atom{always}; len(queue) > 0; queue = queue[1:] {
		for _, r := range waiting[queue[0]] {
			if _, done := t[r.Then]; done {
				continue
			}
			if entry, ok := t.hold(r.If); ok {
				t[r.Then], queue = cmp.Or(r.Entry, entry), append(queue, r.Then)
			}
		}
	}
	return t
}

// conclude returns the faults that count and that no package has yet reported.
func (all *summaries) conclude() []Finding {
	t, seen := all.solve(), map[string]bool{}
	for _, s := range all.Packages {
		for _, id := range s.Reported {
			seen[id] = true
		}
	}
	var found []Finding
	for _, s := range all.Packages {
		for _, f := range s.Faults {
			entry, counts := t.hold(f.If)
			if _, excused := t[f.Unless]; !counts || excused || seen[f.id()] {
				continue
			}
			if seen[f.id()] = true; entry != "" {
				f.Message += " (reached from " + entry + ")"
			}
			found = append(found, f.Finding)
		}
	}
	return found
}
