package input

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

// AppendChanges appends the presses, releases and movements that would turn s into the
// state to, in the order in which a [Manager] would give them. The runtime uses it when
// the player takes over from a recording.
func (s *State) AppendChanges(events []Event, to *State) []Event {
	add := func(differs bool, e Event) {
		if differs {
			events = append(events, e)
		}
	}
	add(s.unfocused != to.unfocused, Event{Kind: KindFocus, Release: to.unfocused})
	add(s.view != to.view && to.view != geom.Vec{}, Event{Kind: KindView, Value: to.view})
	add(s.composition != to.composition || s.caret != to.caret, Event{Kind: KindCompose, Text: to.composition, Caret: to.caret})
	for key, down := range &to.keys {
		add(s.keys[key] != down, Event{Kind: KindKey, Key: Key(key), Release: !down})
	}
	for i := range uint8(MaxPlayers) {
		old, now := &s.players[i], &to.players[i]
		for pad := range Device(deviceCount) {
			had, has := s.pads[i]>>pad&1 != 0, to.pads[i]>>pad&1 != 0
			add(had != has, Event{Kind: KindPad, Player: i, Device: pad, Release: !has})
		}
		for stick, value := range now.Sticks {
			add(old.Sticks[stick] != value, Event{Kind: KindStick, Player: i, Stick: Stick(stick), Value: value})
		}
		for b, changed := Button(0), old.Buttons^now.Buttons; changed>>b != 0; b++ {
			add(changed.Has(b), Event{Button: b, Player: i, Release: !now.Buttons.Has(b)})
		}
	}
	for i := range uint8(MaxPointers) {
		old, now := &s.pointers[i], &to.pointers[i]
		add(old.Pos != now.Pos, Event{Kind: KindPointerMove, Pointer: i, Pos: now.Pos, Held: i == MousePointer})
		for b, down := range now.Buttons {
			add(old.Buttons[b] != down, Event{Kind: KindPointerButton, Pointer: i, Mouse: MouseButton(b), Pos: now.Pos, Release: !down})
		}
	}
	return events
}
