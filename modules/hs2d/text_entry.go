package hs2d

import (
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// textEntry holds a covered scene's text entry. Left on, it would keep the letter keys
// from pressing buttons in the scene above.
type textEntry struct {
	caret geom.Rect
	on    bool
}

func (t *textEntry) suspend(env *runtime.Env) {
	t.caret, t.on = env.TextEntry()
	env.StopText()
}

func (t *textEntry) resume(env *runtime.Env) {
	if t.on {
		env.StartText(t.caret)
	}
}
