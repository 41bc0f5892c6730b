package loop

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestTheTimerIsATimerfdUntilDescriptorsRunOut(t *testing.T) {
	usual := newSystemBell(NewMonotonicClock())
	defer usual.close()
	assert.IsType(t, &timerfdBell{}, usual)

	var limit unix.Rlimit
	require.NoError(t, unix.Getrlimit(unix.RLIMIT_NOFILE, &limit))
	require.NoError(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &unix.Rlimit{Cur: 0, Max: limit.Max}))
	starved := newSystemBell(NewMonotonicClock())
	require.NoError(t, unix.Setrlimit(unix.RLIMIT_NOFILE, &limit))
	defer starved.close()
	assert.IsType(t, portableBell{}, starved)
}
