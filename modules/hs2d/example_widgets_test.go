package hs2d_test

import (
	"fmt"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

type puzzle struct{ moves int }

func (p *puzzle) undo() { p.moves-- }

func ExampleSetWidgets() {
	p := &puzzle{moves: 3}
	game := host(func(l *hs2d.LevelScene) {
		hs2d.SetWidgets(l, nil, func(u *ui.UI) {
			u.At(ui.TopLeft).Labelf("Moves %d", p.moves)
			if u.At(ui.BottomRight).Button("Undo") || u.Pressed(input.Back) {
				p.undo()
			}
		})
	})
	defer game.Dispose()
	for _, w := range game.Widgets() {
		fmt.Println(w.Label)
	}
	// Output:
	// Moves 3
	// Undo
}
