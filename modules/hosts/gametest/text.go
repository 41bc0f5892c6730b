package gametest

import "github.com/hosanna-go/hosanna/modules/runtime/input"

// Type plays one frame for each character of text, as a keyboard or an input
// method would give it, and ends any composition first. A newline, a tab and \b
// are taps of Enter, Tab and Backspace.
func (g *Game) Type(text string) {
	g.t.Helper()
	in := g.Input()
	in.Compose("", 0)
	for _, r := range text {
		switch r {
		case '\n':
			g.TapKey(input.KeyEnter)
		case '\t':
			g.TapKey(input.KeyTab)
		case '\b':
			g.TapKey(input.KeyBackspace)
		default:
			in.Type(r)
			g.Run(1)
		}
	}
}

// Compose plays one frame in which an input method shows text that is not yet
// accepted. The test fails unless the game has called Env.StartText.
func (g *Game) Compose(text string) {
	g.t.Helper()
	if _, on := g.Input().TextEntry(); !on {
		g.t.Fatalf("gametest: an input method runs only after the game has called Env.StartText")
	}
	g.Input().Compose(text, len(text))
	g.Run(1)
}
