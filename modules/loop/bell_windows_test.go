package loop

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheTimerIsAWaitableOne(t *testing.T) {
	b := newSystemBell(NewMonotonicClock())
	defer b.close()
	assert.IsType(t, &waitableBell{}, b)
}
