package stub

import (
	"errors"
	"fmt"
	"go/types"
	"regexp"
)

// encodes refuses a method such as MarshalJSON on a type that a release has too.
func (f *function) encodes() error {
	if recv := f.sig.Recv(); recv == nil || f.gatedType(pointee(recv.Type())) || !codec.MatchString(f.decl.name.Name) {
		return nil
	}
	return refusal(fmt.Errorf("encoders would call the empty method, and lose the %s", f.decl.recv), "to accept that")
}

var codec = regexp.MustCompile(`^((Marshal|Unmarshal)[A-Z]\w*|Gob(En|De)code)$`)

// stream keeps the contracts of io.Writer, io.Reader and json.Marshaler, which
// zero results break.
func (f *function) stream() (string, error) {
	in, out := f.sig.Params(), f.sig.Results()
	if f.sig.Recv() != nil && f.decl.name.Name == "MarshalJSON" && in.Len() == 0 && out.Len() == 2 {
		return `[]byte("null")`, nil
	}
	if f.sig.Recv() == nil || in.Len() != 1 || out.Len() != 2 || out.At(0).Type() != types.Typ[types.Int] || !isError(out.At(1).Type()) {
		return "", nil
	}
	switch name := f.decl.name.Name; {
	case name == "Read":
		return "", refusal(errors.New("a Read that returns 0, nil is retried for ever"), "to return that")
	case name != "Write" && name != "WriteString":
		return "", nil
	case in.At(0).Name() == "" || in.At(0).Name() == "_":
		return "", refusal(errors.New("a short write is an error, and its parameter has no name to take the length of"), "to return 0, nil")
	}
	return "len(" + f.pass(in.At(0)) + ")", nil
}
