package source

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// Problem is something wrong at a place in a user's files.
type Problem struct {
	Pos     token.Position
	Message string
}

// Problems is a list of problems, and an error when it is not empty.
type Problems []Problem

// Add appends a problem.
func (p *Problems) Add(pos token.Position, format string, args ...any) {
	*p = append(*p, Problem{pos, fmt.Sprintf(format, args...)})
}

// Sorted returns the problems in the order of their places, each once.
func (p Problems) Sorted() Problems {
	return slices.Compact(slices.SortedFunc(slices.Values(p), func(a, b Problem) int {
		return cmp.Or(
			cmp.Compare(a.Pos.Filename, b.Pos.Filename),
			cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Pos.Column, b.Pos.Column),
			cmp.Compare(a.Message, b.Message),
		)
	}))
}

// Error lists the problems, one a line, as file:line:column: message.
func (p Problems) Error() string {
	var lines []string
	for _, problem := range p.Sorted() {
		lines = append(lines, problem.Pos.String()+": "+problem.Message)
	}
	return strings.Join(lines, "\n")
}
