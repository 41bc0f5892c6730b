package window

import (
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// fakeMethod calls a typist as the documentation of textinput.Composer says.
type fakeMethod struct {
	typist
	manager *input.Manager

	waiting bool // for a gesture, before it opens a session
	err     error
	open    bool
	context string // the session's text before the caret
	preedit string
	back    int // bytes that the commit replaces
	text    string
}

func newFakeMethod() *fakeMethod {
	f := &fakeMethod{manager: input.NewManager()}
	f.init(f.manager)
	f.method = f
	f.manager.StartText(geom.XYWH(10, 20, 0, 8))
	return f
}

func (f *fakeMethod) Update() (handled bool, err error) {
	if f.waiting || f.err != nil {
		return false, f.err
	}
	if handled = f.text != "" || f.back > 0; handled {
		f.commit(f.context[:len(f.context)-f.back], f.text)
		f.text, f.back, f.preedit, f.open = "", 0, "", false
	}
	if !f.open {
		f.open, f.context = true, f.newSession().TextBeforeCaret
	}
	f.compose(f.preedit, len(f.preedit))
	return handled || f.preedit != "", nil
}

func (f *fakeMethod) Confirm() {
	if f.preedit != "" {
		f.commit(f.context, f.preedit)
	}
	f.Cancel()
}

func (f *fakeMethod) Cancel() {
	if f.open {
		f.open, f.preedit = false, ""
		f.compose("", 0)
	}
}

// heard writes the events so far as text: < for Backspace, and compositions in brackets.
func (f *fakeMethod) heard() string {
	var text strings.Builder
	for _, e := range f.manager.Drain() {
		if r, ok := e.Typed(); ok {
			text.WriteRune(r)
		} else if e.KeyPressed(input.KeyBackspace) {
			text.WriteString("<")
		} else if e.Kind == input.KindCompose {
			text.WriteString("[" + e.Text + "]")
		}
	}
	return text.String()
}

// key is a plain key, which Ebitengine reports both as a character and as a commit.
func (f *fakeMethod) key(text string) (tookKeys bool) {
	if f.open {
		f.text = text
	}
	return f.poll(typing{chars: []rune(text)})
}

func TestEachLetterComesOnceWithOrWithoutASession(t *testing.T) {
	f := newFakeMethod()
	f.waiting = true
	f.key("a")
	f.waiting = false
	f.key("b")
	assert.False(t, f.key("cd"), "the keys of plain letters are the game's too")
	f.manager.StopText()
	f.key("e")
	f.key("f")
	assert.Equal(t, "abcdef", f.heard())
}

func TestACompositionHasTheKeysUntilItIsCommitted(t *testing.T) {
	f := newFakeMethod()
	f.poll(typing{})
	f.preedit = "ねこ"
	assert.True(t, f.poll(typing{chars: []rune("n")}))
	assert.True(t, f.poll(typing{edited: true}), "an arrow picks a candidate")
	f.text = "猫"
	assert.True(t, f.poll(typing{edited: true}), "Enter accepts it")
	assert.False(t, f.poll(typing{edited: true}))
	assert.Equal(t, "[ねこ][]猫", f.heard())
}

func TestAClickCompletesACompositionAndStoppingDropsIt(t *testing.T) {
	f := newFakeMethod()
	f.preedit = "hel"
	f.poll(typing{})
	f.poll(typing{clicked: true})
	assert.True(t, f.open)
	f.preedit = "lo"
	f.poll(typing{})
	f.manager.StopText()
	f.poll(typing{})
	assert.Equal(t, "[hel][]hel[lo][]", f.heard())
	assert.False(t, f.open)
}

func TestWhatAnInputMethodTakesBackIsErasedOnce(t *testing.T) {
	f := newFakeMethod()
	f.poll(typing{})
	f.key("cafe")
	f.back = 1
	f.key("é")
	f.back = len("fé")
	f.poll(typing{})
	assert.Equal(t, "cafe<é<<", f.heard())

	f.back = 1
	f.poll(typing{erasing: true, edited: true})
	assert.Empty(t, f.heard(), "the key itself reaches the game")
	assert.Empty(t, f.context)
}

func TestAPhonesLettersComeAsTheyAreTypedAndThenItsCorrections(t *testing.T) {
	f := newFakeMethod()
	f.onPhone = func() bool { return true }
	hear := func(preedit string) string {
		f.preedit = preedit
		f.poll(typing{})
		f.poll(typing{})
		return f.heard()
	}
	assert.Equal(t, "é", hear("é"))
	assert.Equal(t, "<", hear(""))
	assert.Equal(t, "helo", hear("helo"))
	assert.Equal(t, "<lo ", hear("hello "))
	f.text = "hello "
	assert.Empty(t, hear(""), "a commit repeats nothing")

	assert.Equal(t, "ねこ", hear("ねこ"))
	f.back, f.text = len(" "), "猫"
	assert.Equal(t, "<<<猫", hear(""))

	assert.Equal(t, "ab", hear("ab"))
	f.Cancel()
	assert.Empty(t, hear(""), "a session that is cut off takes nothing back")
	assert.Equal(t, "hello猫ab", f.context)
	assert.Equal(t, "c", hear("c"))
	f.manager.StopText()
	assert.Empty(t, hear(""))
}

func TestTypingGoesOnWhenTheInputMethodFails(t *testing.T) {
	f := newFakeMethod()
	f.err = errors.New("no input context")
	f.key("a")
	f.key("b")
	assert.Equal(t, "ab", f.heard())
}

func TestTheInputMethodIsToldWhereTheCaretIsInTheWindow(t *testing.T) {
	f := newFakeMethod()
	var view ebiten.GeoM
	view.Scale(3, 3)
	view.Translate(0, 40)
	f.poll(typing{view: view})
	assert.Equal(t, image.Rect(30, 100, 31, 124), f.newSession().CaretBounds)
}
