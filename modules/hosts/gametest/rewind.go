package gametest

import (
	"errors"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/history"
)

// AssertRewinds plays some frames as Run does, with the Config's Script or with the
// buttons that are held. Meanwhile it keeps going back to snapshots and playing the
// same input again. It fails the test at the first step that comes out differently,
// and names the fields that differ. A game that passes can be rewound and rolled back.
func (g *Game) AssertRewinds(frames int) {
	g.t.Helper()
	start := g.Frames()
	err := history.Try(g.Runtime(), frames, func() { g.t.Helper(); g.Run(1) })
	if d, ok := errors.AsType[*history.Difference](err); ok {
		g.t.Fatalf("gametest: after going back to frame %d, the step of frame %d came out differently:%v\n"+
			"Play depends on something that a snapshot cannot reach, such as a package variable, a local that a closure has "+
			"captured, a channel or file that has been closed, the wall clock or the order of a map; gen vet finds most of those. "+
			"If a field is no part of play, tag it `snapshot:\"-\"`.", start+d.From, start+d.Frame, d)
	} else if err != nil {
		g.t.Fatalf("gametest: %v", err)
	}
}
