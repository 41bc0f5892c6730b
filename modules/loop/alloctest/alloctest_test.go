package alloctest_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
)

func ExampleCount() {
	s, _ := loop.NewFrameScheduler(loop.Options{})
	fmt.Println(alloctest.Count(func() {
		for range 10_000 {
			s.AdvanceBy(16 * time.Millisecond)
		}
	}))
	// Output: 0
}

func TestOneTinyAllocationInManyFramesCounts(t *testing.T) {
	var kept *byte
	assert.Equal(t, 1, alloctest.Count(func() {
		for frame := range 10_000 {
			if frame == 7777 {
				kept = new(byte)
			}
		}
	}))
	assert.NotNil(t, kept)
}
