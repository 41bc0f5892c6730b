package input_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func ExampleEvent_Typed() {
	in := input.NewManager()
	in.Type('é')
	in.Type('!')
	in.SetKey(input.KeyBackspace, true)

	var name []rune
	for _, e := range in.Drain() {
		if r, ok := e.Typed(); ok {
			name = append(name, r)
		} else if e.KeyRepeated(input.KeyBackspace) && len(name) > 0 {
			name = name[:len(name)-1]
		}
	}
	fmt.Println(string(name))
	// Output: é
}

func TestOnlyCharactersAreTypedAndTypingAllocatesNothing(t *testing.T) {
	r := newRig()
	for _, c := range []rune{'a', '\n', '\b', 0x7f, 0xd800, -1, '🦊'} {
		r.Type(c)
	}
	assert.Equal(t, []input.Event{{Kind: input.KindText, Rune: 'a'}, {Kind: input.KindText, Rune: '🦊'}}, r.Drain())
	assert.Zero(t, alloctest.Count(func() { r.Type('語'); r.Drain() }))
}

func TestDuringTextEntryKeysThatTypePressNoButtons(t *testing.T) {
	r := newRig()
	r.SetKey(input.KeySpace, true)
	r.buttons()
	r.StartText(geom.XYWH(1, 2, 1, 8))
	r.SetKey(input.KeySpace, false)
	for _, key := range []input.Key{input.KeyW, input.KeyP, input.KeyBackspace, input.KeySpace, input.KeyEscape, input.KeyArrowLeft, input.KeyEnter} {
		r.SetKey(key, true)
	}
	assert.Equal(t, []input.Event{{Button: input.OK, Release: true}, {Button: input.Back}, {Button: input.Left}, {Button: input.OK}}, r.buttons())
	assert.True(t, r.state.KeyDown(input.KeyBackspace))

	r.StopText()
	r.SetKey(input.KeyW, false)
	r.SetKey(input.KeyW, true)
	assert.Equal(t, []input.Event{{Button: input.Up}}, r.buttons())
}

func TestACompositionLastsUntilItIsReplacedOrEntryEnds(t *testing.T) {
	r, place := newRig(), geom.XYWH(5, 6, 1, 8)
	r.Compose("ignored", 0)
	r.StartText(place)
	r.Compose("にほ", 4)
	r.Compose("にほ", 3)
	assert.Equal(t, []input.Event{{Kind: input.KindCompose, Text: "にほ", Caret: 3}}, r.frame(0, input.KindCompose))
	text, caret := r.state.Composition()
	assert.Equal(t, "に", text[:caret])
	got, on := r.TextEntry()
	assert.True(t, on && got == place)

	r.EndText()
	r.EndText()
	assert.Equal(t, []input.Event{{Kind: input.KindCompose}, {Kind: input.KindTextEnd}}, r.frame(0, input.KindCompose, input.KindTextEnd))
	_, on = r.TextEntry()
	assert.False(t, on)
}

func TestACaptureTakesOnePressAndTheButtonsThatItSetsOff(t *testing.T) {
	for want, set := range map[input.Control]func(*rig, bool){
		input.KeyEscape:  func(r *rig, down bool) { r.SetKey(input.KeyEscape, down) },
		input.MouseRight: func(r *rig, down bool) { r.SetMouseButton(input.MouseRight, down) },
		input.PadEast: func(r *rig, down bool) {
			r.SetPads([]input.Pad{{Buttons: input.Buttons(0).With(input.Back, down)}})
		},
	} {
		r := newRig()
		require.NoError(t, r.Bindings().Bind(input.MouseRight, input.Binding{Button: input.Back}))
		var capture input.Capture
		var captured []input.Control
		var seen []input.Button
		frame := func() {
			r.Tick(time.Second)
			for _, e := range r.Drain() {
				if c, used := capture.Handle(e); c != nil {
					captured = append(captured, c)
				} else if !used && e.Repeated(e.Button) {
					seen = append(seen, e.Button)
					if e.Pressed(input.OK) {
						capture.Start()
					}
				}
			}
		}
		r.SetKey(input.KeyEnter, true)
		r.SetTouches([]input.Touch{{ID: 1}})
		frame()
		frame()
		require.True(t, capture.Waiting(), "neither the repeats of the key that began it nor a finger is captured")
		r.SetKey(input.KeyEnter, false)
		set(r, true)
		frame()
		frame()
		assert.Equal(t, []input.Button{input.OK}, seen, want)
		set(r, false)
		set(r, true)
		frame()
		assert.Equal(t, []input.Control{want}, captured)
		assert.Equal(t, []input.Button{input.OK, input.Back}, seen, want)
	}
}

func TestARumbleGoesToThePadsOfItsPlayerAndTheLatestWins(t *testing.T) {
	r, hard := newRig(), input.Rumble{Strong: 1, Duration: time.Second}
	r.Rumble(0, hard)
	r.SetPads([]input.Pad{pad(10), pad(20)})
	assert.Empty(t, r.DrainRumbles(), "a pad that comes later stays still")
	require.NoError(t, r.Bindings().Assign(input.PadDevice(0), 2))
	r.Rumble(2, input.Rumble{Weak: 0.5})
	r.Rumble(2, hard)
	assert.Equal(t, []input.PadRumble{{ID: 10, Rumble: hard}}, r.DrainRumbles())
	r.Rumble(input.AnyPlayer, hard)
	r.SetPads([]input.Pad{pad(20)})
	assert.Equal(t, []input.PadRumble{{ID: 20, Rumble: hard}}, r.DrainRumbles())
	assert.Empty(t, r.DrainRumbles())

	require.ErrorContains(t, hard.Check(8), "player is 8")
	require.ErrorContains(t, input.Rumble{Weak: math.NaN()}.Check(0), "NaN")
	require.ErrorContains(t, input.Rumble{Duration: -1}.Check(0), "-1ns")
}
