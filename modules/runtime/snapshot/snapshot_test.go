package snapshot_test

import (
	"bytes"
	"container/list"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

func saved(t *testing.T, roots ...any) *snapshot.Snapshot {
	s := snapshot.New(roots...)
	require.NoError(t, s.Save())
	return s
}

type item struct {
	name  string
	count int16
	next  *item
}

type wrapper struct{ *item }

type world struct {
	flag    bool
	items   []item
	byName  map[string]*item
	counts  map[[2]int8][]int
	set     map[*item]struct{}
	nested  map[int]map[int]item
	anyone  []any
	grid    [3][2]*item
	self    *world
	random  *rand.Rand
	queue   *list.List
	text    strings.Builder
	when    time.Time
	ticks   atomic.Int64
	counter func() int
}

func newWorld() *world {
	w := &world{
		byName: map[string]*item{}, counts: map[[2]int8][]int{}, set: map[*item]struct{}{}, nested: map[int]map[int]item{0: {}},
		random: rand.New(rand.NewPCG(1, 2)), queue: list.New(),
	}
	w.self = w
	return w
}

// change does one random thing to every kind of state.
func (w *world) change() {
	n := w.random.IntN(1000)
	fresh := &item{name: fmt.Sprint("item ", n), count: int16(n), next: w.grid[n%3][n%2]}
	w.flag, w.grid[n%3][n%2], w.when = !w.flag, fresh, time.Unix(int64(n), 0).UTC()
	w.counter = func() int { return n }
	w.ticks.Add(1)
	w.text.WriteByte('a' + byte(n%26))
	if w.items = append(w.items, *fresh); n%4 == 0 {
		w.items = w.items[1:]
		delete(w.byName, fmt.Sprint(n%7))
	}
	if old := w.byName[fmt.Sprint(n%5)]; old != nil {
		old.count++
	}
	w.byName[fmt.Sprint(n%9)], w.set[fresh], w.nested[0][n%3] = fresh, struct{}{}, *fresh
	w.counts[[2]int8{int8(n % 3)}] = append(w.counts[[2]int8{int8(n % 3)}], n)
	for _, held := range w.anyone {
		switch held := held.(type) {
		case wrapper:
			held.count++
		case item:
			held.next.count++
		case []int:
			held[0]++
		}
	}
	w.anyone = append(w.anyone, []any{wrapper{new(item)}, item{next: new(item)}, []int{n}, n, nil, (*item)(nil)}[n%6])
	if w.queue.PushBack(n); n%3 == 0 {
		w.queue.Remove(w.queue.Front())
	}
}

// String describes all of w, with no addresses.
func (w *world) String() string {
	var b strings.Builder
	chain := func(it *item) {
		for ; it != nil; it = it.next {
			fmt.Fprint(&b, it.name, it.count, ";")
		}
	}
	fmt.Fprint(&b, w.flag, w.counts, len(w.set), w.text.String(), w.when, w.ticks.Load(), w.counter != nil && w.counter()%2 == 0)
	for i := range 9 {
		nested := w.nested[0][i]
		chain(w.byName[fmt.Sprint(i)])
		chain(w.grid[i%3][i%2])
		chain(&nested)
	}
	for i := range w.items {
		chain(&w.items[i])
	}
	for _, held := range w.anyone {
		switch held := held.(type) {
		case wrapper:
			chain(held.item)
		case item:
			chain(&held)
		default:
			fmt.Fprint(&b, held)
		}
	}
	for e := w.queue.Front(); e != nil; e = e.Next() {
		fmt.Fprint(&b, e.Value, ",")
	}
	return b.String()
}

func TestAnySnapshotComesBackInAnyOrderWhileTheCollectorRuns(t *testing.T) {
	plain := newWorld()
	want := []string{plain.String()}
	for range 60 {
		plain.change()
		want = append(want, plain.String())
	}

	w, at, choose := newWorld(), 0, rand.New(rand.NewPCG(3, 4))
	snapshots := map[int]*snapshot.Snapshot{0: saved(t, w)}
	for round := range 600 {
		if round%10 == 0 {
			go runtime.GC()
			runtime.Gosched()
		}
		if to := choose.IntN(len(want)); snapshots[to] != nil && round%3 == 0 || at == len(want)-1 {
			if snapshots[to] == nil {
				to = 0
			}
			require.NoError(t, snapshots[to].Restore())
			at = to
		} else {
			w.change()
			at++
			snapshots[at] = saved(t, w)
		}
		require.Equal(t, want[at], w.String(), "round %d", round)
	}
	assert.Greater(t, len(snapshots), 30)
}

func TestWhatOnlyASnapshotRemembersIsNotCollected(t *testing.T) {
	var state struct {
		text   string
		call   func() string
		hidden *item `snapshot:"shallow"`
	}
	word := strings.Repeat("x", 100)
	state.text, state.call, state.hidden = strings.Repeat("y", 100), func() string { return word }, &item{count: 7}
	s := saved(t, &state)
	state.text, state.call, state.hidden = "", nil, nil
	var litter []any
	for range 3 {
		runtime.GC()
		for range 1000 {
			litter = append(litter, strings.Repeat("z", 100), &item{count: 1})
		}
	}
	require.NoError(t, s.Restore())
	assert.Equal(t, strings.Repeat("y", 100), state.text)
	assert.Equal(t, strings.Repeat("x", 100), state.call())
	assert.EqualValues(t, 7, state.hidden.count)
	runtime.KeepAlive(litter)
}

type device struct {
	_    struct{} `snapshot:"-"`
	uses int
}

func TestWhatIsNoPartOfPlayIsLeftAlone(t *testing.T) {
	name := filepath.Join(t.TempDir(), "log")
	file, err := os.Create(name)
	require.NoError(t, err)
	type cell struct {
		value   int8
		scratch int8 `snapshot:"-"`
	}
	first := new(item)
	state := struct {
		before  int
		mu      sync.Mutex
		file    *os.File
		logger  *log.Logger
		events  chan int
		cache   []int `snapshot:"-"`
		pointed *item `snapshot:"shallow"`
		inline  device
		outside *device
		cells   [3]cell
		list    []cell
		after   int
	}{file: file, logger: log.New(file, "", 0), events: make(chan int, 1), pointed: first, outside: new(device), list: make([]cell, 2)}
	s := saved(t, &state)

	state.before, state.after, state.cache, state.pointed, first.count = 1, 1, []int{1}, nil, 1
	state.inline.uses, state.outside.uses, state.cells[2], state.list[1] = 1, 1, cell{1, 1}, cell{1, 1}
	state.logger.SetPrefix("kept ")
	state.events <- 1
	state.mu.Lock()
	require.NoError(t, file.Close())
	require.NoError(t, s.Restore())

	assert.Zero(t, state.before+state.after)
	assert.False(t, state.mu.TryLock())
	require.ErrorIs(t, state.file.Close(), os.ErrClosed)
	assert.Equal(t, "kept ", state.logger.Prefix())
	assert.Len(t, state.events, 1)
	assert.Equal(t, []int{1}, state.cache)
	assert.Same(t, first, state.pointed)
	assert.Equal(t, []int{1, 1, 1}, []int{int(first.count), state.inline.uses, state.outside.uses})
	assert.Equal(t, []cell{{0, 1}, {0, 1}}, []cell{state.cells[2], state.list[1]})
}

func TestAOnceIsUndoneWithWhatItDid(t *testing.T) {
	var state struct {
		once  sync.Once
		table *bytes.Buffer
	}
	fill := func() { state.table = bytes.NewBufferString("full") }
	s := saved(t, &state)
	state.once.Do(fill)
	require.NoError(t, s.Restore())
	state.once.Do(fill)
	assert.Equal(t, "full", state.table.String())
}

func TestSkippedTypesAreSavedOnlyAsRoots(t *testing.T) {
	root := &item{next: new(item)}
	s := snapshot.New(root)
	s.Skip(reflect.TypeFor[item]())
	require.NoError(t, s.Save())
	root.count, root.next.count = 1, 1
	require.NoError(t, s.Restore())
	assert.Equal(t, &item{next: &item{count: 1}}, root)
}

type summed struct {
	values []int
	sum    int `snapshot:"-"`
}

func (s *summed) Restored() {
	s.sum = 0
	for _, v := range s.values {
		s.sum += v
	}
}

func TestRestoredIsCalledOnceAllIsBack(t *testing.T) {
	state := struct {
		inline summed
		list   []summed
	}{summed{values: []int{1, 2}}, []summed{{}, {values: []int{4}}}}
	s := saved(t, &state)
	state.inline.values[0], state.list[1].values[0] = 9, 9
	require.NoError(t, s.Restore())
	assert.Equal(t, []int{3, 4}, []int{state.inline.sum, state.list[1].sum})
}

// Under the race detector, this fails if a restore writes what has not changed.
func TestGoroutinesMayShareWhatNoneChanges(t *testing.T) {
	shared := &struct {
		prices map[string]int
		items  []item
	}{map[string]int{"axe": 3, "bow": 5}, make([]item, 100)}
	var rooms sync.WaitGroup
	for range 4 {
		rooms.Go(func() {
			total := 0
			s := snapshot.New(shared, &total)
			err := s.Save()
			for i := 0; i < 300 && err == nil; i++ {
				total += shared.prices["bow"] + int(shared.items[50].count)
				assert.Equal(t, 5, total)
				err = s.Restore()
			}
			assert.NoError(t, err)
		})
	}
	rooms.Wait()
}

type lockProbe struct {
	mu     sync.RWMutex
	values map[int]int
}

func TestMutexesAreFreeAfterwardsAndOneThatTheCallerHoldsIsNoObstacle(t *testing.T) {
	state := &lockProbe{values: map[int]int{1: 1}}
	s := saved(t, state)
	require.True(t, state.mu.TryLock())
	state.values[1] = 2
	require.NoError(t, s.Restore())
	state.mu.Unlock()
	assert.Equal(t, 1, state.values[1])
}

func TestALongChainDoesNotOverflowTheStack(t *testing.T) {
	last := new(item)
	first := last
	for range 200_000 {
		first = &item{next: first}
	}
	s := saved(t, first)
	last.count = 1
	require.NoError(t, s.Restore())
	assert.Zero(t, last.count)
}

func TestMistakesAreErrors(t *testing.T) {
	require.ErrorContains(t, snapshot.New(item{}).Save(), "must be a pointer")
	require.ErrorContains(t, snapshot.New((*item)(nil)).Save(), "not nil")
	require.ErrorContains(t, snapshot.New(new(item)).Restore(), "nothing to restore")
	type typo struct {
		Cache int `snapshot:"skip"`
	}
	s := snapshot.New(&[]typo{{}})
	require.ErrorContains(t, s.Save(), `typo.Cache is "skip"`)
	require.Error(t, s.Restore())
}

func TestAWarmSnapshotAllocatesNothing(t *testing.T) {
	w := newWorld()
	for range 50 {
		w.change()
	}
	state := struct {
		*world
		summed
		lockProbe
	}{world: w}
	s := snapshot.New(&state)
	assert.Zero(t, alloctest.Count(func() {
		for range 20 {
			if !assert.NoError(t, s.Save()) {
				return
			}
			w.nested[0][1], w.items[0].next = item{count: -1}, nil
			assert.NoError(t, s.Restore())
		}
	}))
}
