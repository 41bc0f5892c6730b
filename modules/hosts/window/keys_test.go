package window

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestEveryKeyComesFromOneOfEbitengines(t *testing.T) {
	table := newKeyTable()
	for number := range 256 {
		if key, err := input.ParseKey(input.Key(number).String()); err == nil {
			assert.Contains(t, table, key)
		}
	}
	assert.Equal(t, input.Key7, table[ebiten.KeyDigit7])
	assert.Equal(t, input.KeyNumpad7, table[ebiten.KeyNumpad7])
	assert.Zero(t, table[ebiten.KeyShift], "it would repeat the left or right one")
}

func TestEveryButtonIsOnAStandardPadOnce(t *testing.T) {
	var want []input.Button
	for b := input.Up; b <= input.RightThumb; b++ {
		want = append(want, b)
	}
	assert.Equal(t, want, slices.Sorted(slices.Values(padButtons[:])))
}
