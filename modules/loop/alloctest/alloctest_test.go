package alloctest_test

import (
	"fmt"
	"path"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

func ExampleSites() {
	var trail []*[4]float64
	for _, site := range alloctest.Sites(100, func() { trail = append(trail[:0], newPoint()) })[:1] {
		fmt.Println(site.Count, path.Base(site.Calls[0].Function))
	}
	// Output: 100 alloctest_test.newPoint
}

//go:noinline
func newPoint() *[4]float64 { return new([4]float64) }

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

func TestEveryKindOfAllocationCountsOnEveryCall(t *testing.T) {
	var kept any
	for name, f := range map[string]func(){
		"slice":   func() { kept = make([]byte, 1<<20) },
		"map":     func() { kept = map[int]int{} },
		"channel": func() { kept = make(chan int) },
		"closure": func() { n := 0; kept = func() { n++ } },
		"string":  func() { kept = time.Now().String() },
		"timer":   func() { time.AfterFunc(time.Hour, func() {}).Stop() },
	} {
		for range 3 {
			assert.Positive(t, alloctest.Count(f), name)
			assert.NotEmpty(t, alloctest.Sites(1, f), name)
		}
		assert.Zero(t, alloctest.Count(func() {}), "after a %s", name)
		assert.Empty(t, alloctest.Sites(1, func() {}), "after a %s", name)
	}
	assert.NotNil(t, kept)
}

// The warm-up skips the assertions, so Go builds their caches in the call that counts.
func TestTheCachesOfInterfaceConversionsDoNotCount(t *testing.T) {
	values, rounds, matches := []any{time.Second, time.March, assert.AnError, 1}, 0, 0
	assert.Zero(t, alloctest.Count(func() {
		for i := range rounds {
			if _, ok := values[i%4].(fmt.Stringer); ok {
				matches++
			}
			switch values[i%4].(type) {
			case error, fmt.Formatter:
				matches++
			}
		}
		rounds = 100_000
	}))
	assert.Equal(t, 75_000, matches)
}

func TestCollectionsAndSleepsDoNotCount(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("the runtime allocates to set a JavaScript timeout")
	}
	for range 10 {
		assert.Zero(t, alloctest.Count(func() {
			runtime.GC()
			time.Sleep(time.Millisecond)
		}))
	}
}

func TestAnotherGoroutineCountsButIsNoSite(t *testing.T) {
	ask, points := make(chan struct{}), make(chan *[4]float64)
	defer close(ask)
	go func() {
		for range ask {
			points <- newPoint()
		}
	}()
	fetch := func() {
		ask <- struct{}{}
		<-points
	}
	assert.Equal(t, 1, alloctest.Count(fetch))
	assert.Empty(t, alloctest.Sites(100, fetch))
}

func TestSitesComeBusiestFirstWithTheirCallers(t *testing.T) {
	var kept *[4]float64
	frame := 0
	sites := alloctest.Sites(100, func() {
		if frame++; frame%10 == 0 {
			kept = new([4]float64)
		}
		kept = newPoint()
	})
	require.Len(t, sites, 2)
	assert.Equal(t, []int{100, 10}, []int{sites[0].Count, sites[1].Count})
	assert.Equal(t, []int{2, 1}, []int{len(sites[0].Calls), len(sites[1].Calls)})
	assert.Equal(t, "alloctest_test.go", path.Base(sites[0].Calls[1].File))
	assert.NotNil(t, kept)
}
