package collision

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Recordings count on it.
func TestAShortMoveHasTheBitsOfTheLongWay(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	floors := 0
	for range 300 {
		grid := &Tiles{Size: geom.V(16, [...]float64{16, 10.1}[r.IntN(2)]), Columns: 12, Cells: make([]Tile, 72), Outside: Solid}
		for range 8 {
			grid.Cells[r.IntN(72)] = Tile(1 + r.IntN(2))
		}
		shape := [...]Shape{{}, Box(16, 16), Box(20*r.Float64(), 20*r.Float64()), Circle(12 * r.Float64())}[r.IntN(4)]
		pos := geom.V(90, 30)
		for range 100 {
			delta := geom.V(float64(r.IntN(5)-2)*[...]float64{1, 5 * r.Float64()}[r.IntN(2)], float64(r.IntN(6)-1)*3*r.Float64())
			want := slideAmongTiles(grid, shape, pos, delta, false, false)
			if end, floor, ok := shortMove(grid, shape.half, pos, delta); ok {
				if floors += count(floor); want != (Slid{Pos: end, Floor: floor}) {
					t.Fatalf("%v from %v by %v: %v, and not %+v", shape, pos, delta, end, want)
				}
			}
			pos = want.Pos
		}
	}
	assert.Greater(t, floors, 5000)
}
