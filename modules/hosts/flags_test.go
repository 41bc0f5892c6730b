package hosts

import (
	"flag"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func newFlagSet() *flag.FlagSet {
	set := flag.NewFlagSet("game", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	return set
}

func parse(c *Config, line string) ([]string, error) {
	return declareFlags(newFlagSet(), c).parse(strings.Fields(line))
}

func TestFlagsChangeOnlyWhatTheyName(t *testing.T) {
	c := Config{Title: "T", FPS: 30, Fullscreen: true}
	_, err := parse(&c, "-headless -frames 9 -seed 0 -png a -gif b -wav c -record d -software")
	require.NoError(t, err)
	assert.Equal(t, Config{
		Title: "T", FPS: 30, Fullscreen: true,
		Headless: true, Frames: 9, Seed: new(uint64), PNG: "a", GIF: "b", WAV: "c", Record: "d", Software: true,
	}, c)

	c = Config{FPS: 30}
	_, err = parse(&c, "-fps 0 -mute -fullscreen -pixel-perfect")
	require.NoError(t, err)
	assert.Equal(t, Config{Mute: true, Fullscreen: true, PixelPerfect: true}, c)
}

func TestASeedPaddedWithZerosIsStillDecimal(t *testing.T) {
	var c Config
	_, err := parse(&c, "-seed 010")
	require.NoError(t, err)
	assert.EqualValues(t, 10, *c.Seed)
}

func TestFlagsMayFollowArguments(t *testing.T) {
	var c Config
	args, err := parse(&c, "one -frames 3 two -headless -- -three -mute")
	require.NoError(t, err)
	assert.Equal(t, []string{"one", "two", "-three", "-mute"}, args)
	assert.Equal(t, Config{Frames: 3, Headless: true}, c)
}

func TestAGamesOwnFlagsMixInAndKeepTheirNames(t *testing.T) {
	set, c := newFlagSet(), Config{}
	level, seed := set.Int("level", 1, ""), set.String("seed", "", "")
	_, err := declareFlags(set, &c).parse(strings.Fields("-level 4 -seed acorn -replay a"))
	require.NoError(t, err)
	assert.Equal(t, 4, *level)
	assert.Equal(t, "acorn", *seed)
	assert.Equal(t, Config{Replay: "a"}, c)
}

func TestTheAutopilotPlaysOnlyWhenAsked(t *testing.T) {
	c := Config{Autopilot: testgame.Hold(input.OK, 0, 1)}
	_, err := parse(&c, "")
	require.NoError(t, err)
	assert.Nil(t, c.Script)
	_, err = parse(&c, "-autopilot")
	require.NoError(t, err)
	assert.NotNil(t, c.Script)
}

func TestFlagsThatAreWrongOrWouldDoNothingAreRefused(t *testing.T) {
	for line, want := range map[string]string{
		"-frames -1":               "-frames",
		"-frames many":             "-frames",
		"-headless -frames 0":      "needs 1 or more",
		"-fps NaN":                 "-fps",
		"-seed -1":                 "whole number",
		"-gif -":                   "-gif is -",
		"-png=":                    "-png is empty",
		"-png -headless":           "-png is followed by -headless",
		"-headless -fullscreen":    "there is no window",
		"-headless -pixel-perfect": "there is no window",
		"-replay a -seed 3":        "-seed cannot be used with -replay",
		"-replay a -fps 30":        "-fps cannot be used with -replay",
		"-mute -wav a":             "nothing to capture",
		"-autopilot":               "not defined",
	} {
		_, err := parse(new(Config), line)
		assert.ErrorContains(t, err, want, line)
	}
}
