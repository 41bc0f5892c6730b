package snapshot_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

func Example() {
	puzzle := struct {
		moves  int
		crates map[string]int
	}{crates: map[string]int{"a1": 1}}
	undo := snapshot.New(&puzzle)
	if err := undo.Save(); err != nil {
		log.Fatal(err)
	}

	puzzle.moves++
	delete(puzzle.crates, "a1")
	puzzle.crates["a2"] = 1

	if err := undo.Restore(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(puzzle.moves, puzzle.crates)
	// Output: 0 map[a1:1]
}
