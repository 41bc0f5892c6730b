package session

import (
	"fmt"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func (m *media) playOn(delta time.Duration) {
	if m.platform.Virtual {
		m.replayTick()
		return
	}
	m.owed.add(delta)
	for !m.done && m.owed.due(m.playback.next.Delta) {
		m.replayTick()
	}
}

// replayTick runs the recording's next tick. A replay ends with its last.
func (m *media) replayTick() {
	p := m.playback
	p.next.Hashed = p.next.Hashed && m.replaying()
	if err := m.runtime.Replay(&p.next); err != nil {
		m.Stop(p.wrap(err))
	}
	m.count(p.next.Delta, p.next.Accepted)
	m.afterTick()
	if m.done {
		return
	}
	if err := p.advance(m.frames); err != nil || p.ended && m.replaying() {
		m.Stop(err)
	}
}

func (m *media) catchUp() {
	p, seek := m.playback, m.config.Seek
	if seek == 0 && m.config.Resume == "" {
		return
	}
	m.runtime.SetUnseen(true)
	for !m.done && !p.ended && (seek == 0 || m.frames < seek) {
		m.replayTick()
	}
	m.redraw()
	m.runtime.SetUnseen(false)
	m.begunAt = m.elapsed

	switch quit := m.runtime.Env().Quitting(); {
	case m.err != nil:
	case m.frames < seek:
		m.Stop(p.wrap(fmt.Errorf("Seek (-seek) is %d, and the game ends at frame %d", seek, m.frames))) //nolint:staticcheck // it names a field
	case m.replaying():
	case quit:
		log.Printf("hosts: the game quits at frame %d of %s; a lower -seek hands over before that", m.frames, p.file.Name())
	default:
		m.runtime.HandOver(new(input.State))
	}
}
