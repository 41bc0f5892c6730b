package history

import (
	"errors"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// wishes is what a game has asked of its Env, which a snapshot leaves out.
type wishes struct {
	voices     audio.State
	target     float64
	fullscreen bool
	cursor     runtime.Cursor
	caret      geom.Rect
	typing     bool
}

func (w *wishes) save(env *runtime.Env) {
	env.Audio.Save(&w.voices)
	w.target, w.fullscreen, w.cursor = env.TargetFPS(), env.Window.Fullscreen(), env.Window.Cursor()
	w.caret, w.typing = env.TextEntry()
}

func (w *wishes) restore(env *runtime.Env) error {
	env.Audio.Restore(&w.voices)
	env.Window.SetFullscreen(w.fullscreen)
	if w.typing {
		env.StartText(w.caret)
	} else {
		env.StopText()
	}
	return errors.Join(env.SetTargetFPS(w.target), env.Window.SetCursor(w.cursor))
}
