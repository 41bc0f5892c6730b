//go:build hosanna_dev

//hosanna:release

package debug

// Tools is the debugging state of one game. The zero value is ready to use. A
// nil *Tools is valid too: it draws nothing and ignores every setting.
type Tools struct {
	_ struct{} `snapshot:"-"`

	keys *Keys // nil means the defaults

	overlay, graph bool
	rendering      bool
	unseen         bool

	clock    timeControl
	scrubber scrubber
	queue    shapeQueue
	scenes   []string
	misuses  misuseLog
	pen      pen
}

// Overlay reports whether the overlay is on. Ask before doing work whose only
// purpose is to queue shapes.
//
//hosanna:release
func (t *Tools) Overlay() bool { return t != nil && t.overlay }

// SetOverlay switches the overlay on or off, as the Options button does.
func (t *Tools) SetOverlay(on bool) {
	if t == nil {
		return
	}
	t.overlay = on
	if on && t.scenes == nil {
		t.scenes = make([]string, 0, maxScenes)
		t.queue.shapes = make([]shape, 0, maxShapes)
	}
}

// Graph reports whether the frame graph is switched on. It is drawn only in a
// build that has the hosanna_telemetry tag as well.
//
//hosanna:release
func (t *Tools) Graph() bool { return t != nil && t.graph }

// SetGraph switches the frame graph on or off, as its key does.
func (t *Tools) SetGraph(on bool) {
	if t != nil {
		t.graph = on
	}
}

// Rendering reports whether the controller's Render is running, so that code
// which changes the game can tell that it was called at the wrong time.
//
//hosanna:release
func (t *Tools) Rendering() bool { return t != nil && t.rendering }

// maxScenes is more lines than the screen of most games has room for.
const maxScenes = 32

// Scene adds a name to the scene stack that the overlay shows in this frame.
// Call it for each scene, from the bottom one up; hs2d.Game does. Of a stack
// deeper than 32, the top is shown.
func (t *Tools) Scene(name string) {
	if !t.Overlay() {
		return
	}
	if len(t.scenes) == maxScenes {
		t.scenes = append(t.scenes[:0], t.scenes[1:]...)
	}
	t.scenes = append(t.scenes, name)
}
