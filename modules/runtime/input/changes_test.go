package input_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestTheChangesTurnOneStateIntoAnother(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 9))
	vec := func() geom.Vec { return geom.V(random.Float64(), random.Float64()) }
	play := func() (s input.State) {
		m := input.NewManager()
		for range random.IntN(12) {
			m.SetKey(input.Key(random.IntN(60)), random.IntN(3) > 0)
			m.SetButton(random.IntN(input.MaxPlayers), input.Button(random.IntN(64)), true)
			m.SetMousePos(vec())
			m.SetMouseButton(input.MouseButton(random.IntN(3)), random.IntN(2) > 0)
			m.SetTouches([]input.Touch{{ID: random.IntN(3), Pos: vec()}})
			m.SetPads([]input.Pad{{ID: random.IntN(3), Buttons: input.Buttons(random.IntN(1 << 16)), Sticks: [2]geom.Vec{vec(), vec()}}})
			m.SetFocus(random.IntN(4) > 0)
		}
		for _, e := range m.Drain() {
			s.Apply(e)
		}
		return s
	}
	for range 200 {
		from, to := play(), play()
		for _, e := range from.AppendChanges(nil, &to) {
			from.Apply(e)
		}
		require.Equal(t, to, from)
		require.Empty(t, from.AppendChanges(nil, &to))
	}
}
