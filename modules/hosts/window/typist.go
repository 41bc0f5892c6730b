package window

import (
	"image"
	"log"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// recalled is the most bytes of typed text that an input method is shown.
const recalled = 256

// inputMethod is a *textinput.Composer, for which tests have a stand-in.
type inputMethod interface {
	Update() (handled bool, err error)
	Confirm()
	Cancel()
}

// typing is what the devices did in one refresh, as far as it bears on text.
type typing struct {
	chars   []rune
	view    ebiten.GeoM // from the game's pixels to Ebitengine's
	clicked bool        // a finger or the mouse went down
	erasing bool        // Backspace is down, or has just been
	edited  bool        // a key went down that moves the caret
}

// typist reports typed text to a manager, through the system's input method while
// the game has text entry on. It runs at every refresh, so that no target FPS
// loses a letter.
type typist struct {
	to     *input.Manager
	method inputMethod
	now    typing

	// before is what has been typed since the caret last moved. An input method may
	// take some of it back, to add an accent or to correct a word.
	before string

	// A phone's keyboard composes all that is typed until Enter, so there the game
	// gets a composition as typed text at once, and then any corrections.
	onPhone func() bool
	eager   bool
	ahead   string // what the game has been given of the composition

	listening bool // the input method has a session, and so gets the characters
	composing bool
	committed bool // in this refresh
	broken    bool
}

func (t *typist) init(m *input.Manager) {
	t.to, t.onPhone = m, thePage().hasScreenKeyboard
	t.method = &textinput.Composer{
		OnNewSession: t.newSession,
		OnComposition: func(c *textinput.Composition) {
			_, caret := c.SelectionRangeInBytes()
			t.compose(c.Text(), caret)
		},
		OnCommit: func(c *textinput.Commit) {
			kept, _ := c.SurroundingText()
			t.commit(kept, c.Text())
		},
		OnEndByUser: m.EndText,
	}
}

// poll reports whether this refresh's key presses went to a composition, and so
// are not the game's.
func (t *typist) poll(now typing) (tookKeys bool) {
	wasListening, wasComposing := t.listening, t.composing
	t.now, t.listening, t.committed = now, false, false
	if _, on := t.to.TextEntry(); on && !t.broken {
		tookKeys = t.update() && (wasComposing || t.composing)
		// A click may be on the button that accepts the text, which must be whole by then.
		if now.clicked || now.edited && !tookKeys {
			t.method.Confirm()
			t.before = ""
			t.update() // with no session, a browser would repeat all that it holds
		}
	} else {
		t.ahead = ""
		t.method.Cancel()
		t.before, t.listening = "", false
	}
	// A browser opens a session only at the release of a key or a finger.
	if !t.committed && !t.composing && (!wasListening || !t.listening) {
		for _, r := range now.chars {
			t.to.Type(r)
		}
	}
	return tookKeys
}

func (t *typist) update() (handled bool) {
	handled, err := t.method.Update()
	if err != nil && !t.broken {
		t.broken = true
		log.Printf("hosts: typing goes on without an input method: %v", err)
	}
	return handled
}

func (t *typist) newSession() *textinput.SessionOptions {
	caret, on := t.to.TextEntry()
	if !on {
		return nil // the player has just closed the keyboard
	}
	t.eager, t.before, t.ahead = t.onPhone(), t.before+t.ahead, ""
	corner := func(at geom.Vec) image.Point {
		x, y := t.now.view.Apply(at.X, at.Y)
		return image.Pt(int(x), int(y))
	}
	from, to := corner(caret.Min), corner(caret.Max)
	bounds := image.Rect(from.X, from.Y, max(to.X, from.X+1), max(to.Y, from.Y+1))
	return &textinput.SessionOptions{CaretBounds: bounds, TextBeforeCaret: t.before}
}

// compose is called in every refresh in which there is a session.
func (t *typist) compose(text string, caret int) {
	// A session that is cut off empties its composition too, but says so only once.
	emptied := t.composing && text == ""
	t.listening, t.composing = true, text != ""
	switch {
	case !t.eager:
		t.to.Compose(text, caret)
	case !emptied:
		t.retype(text)
	}
}

// retype turns the text that the game has been given ahead into another.
func (t *typist) retype(text string) {
	for !strings.HasPrefix(text, t.ahead) {
		_, size := utf8.DecodeLastRuneInString(t.ahead)
		t.ahead = t.ahead[:len(t.ahead)-size]
		t.erase()
	}
	for _, r := range text[len(t.ahead):] {
		t.to.Type(r)
	}
	t.ahead = text
}

func (t *typist) erase() {
	t.to.SetKey(input.KeyBackspace, true)
	t.to.SetKey(input.KeyBackspace, false)
}

// commit takes text that is to follow kept, a beginning of t.before. What it
// takes back becomes taps of Backspace, unless that key is the cause.
func (t *typist) commit(kept, text string) {
	if gone, ok := strings.CutPrefix(t.before, kept); ok && !t.now.erasing {
		t.ahead = gone + t.ahead
	}
	t.to.Compose("", 0)
	t.retype(text)
	t.ahead = ""
	if t.before, t.committed = kept+text, true; len(t.before) > recalled {
		t.before = ""
	}
}

// movesCaret reports whether a game's text field is likely to answer a key by moving its caret.
func movesCaret(key ebiten.Key) bool {
	switch key {
	case ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyEnter, ebiten.KeyNumpadEnter, ebiten.KeyTab, ebiten.KeyHome, ebiten.KeyEnd,
		ebiten.KeyArrowLeft, ebiten.KeyArrowRight, ebiten.KeyArrowUp, ebiten.KeyArrowDown:
		return true
	}
	return false
}
