package session_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/web"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
)

func TestAPageRefusesFilesByTheirFlags(t *testing.T) {
	for flag, c := range map[string]session.Config{
		"-headless": {Headless: true}, "-replay": {Replay: "a"}, "-resume": {Resume: "a"}, "-record": {Record: "a"},
		"-png": {PNG: "a"}, "-gif": {GIF: "a"}, "-wav": {WAV: "a"}, "-trace": {Trace: "a"}, "-report": {Report: "a"},
	} {
		c.Width, c.Height = 4, 3
		_, err := session.OpenPage(c)
		require.ErrorIs(t, err, web.ErrNotInPage)
		require.ErrorContains(t, err, flag)
	}
	s, err := session.OpenPage(session.Config{Width: 4, Height: 3})
	require.NoError(t, err)
	assert.NoError(t, s.Close())
}
