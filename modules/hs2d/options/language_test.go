package options_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/lang"
	"github.com/hosanna-go/hosanna/modules/hs2d/options"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

func TestALanguageAppliesAtOnceAndAtTheNextStart(t *testing.T) {
	saves := store.Memory{}
	start := func() (rig, *lang.Table) {
		table := "English,Deutsch\nLanguage,Sprache\nDisplay,Monitor\nJump,Springen\n"
		words, err := lang.Load(fstest.MapFS{"words.csv": {Data: []byte(table)}}, "words.csv")
		require.NoError(t, err)
		return open(t, saves, options.Config{Words: words}), words
	}
	r, _ := start()
	r.Press(input.KeyArrowRight)
	assert.Equal(t, "Sprache", r.Focus())
	assert.Equal(t, "Monitor", r.Widget("Frame rate").Value)
	r.Click("Controls")
	assert.Contains(t, r.Labels(), "Springen")

	r, words := start()
	require.NoError(t, r.err)
	assert.Equal(t, 1, words.Current)

	saves["options"] = []byte("language = Latin")
	r, words = start()
	require.ErrorContains(t, r.err, "one of [English Deutsch]")
	assert.Zero(t, words.Current)
}
