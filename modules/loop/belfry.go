package loop

import (
	"context"
	"math"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// ringGap is the least time between two rings of the shared bell, so that a
	// crowd of loops is woken in batches and not with a system call for each.
	ringGap = 200 * time.Microsecond
	never   = time.Duration(math.MaxInt64)
)

// belfry wakes any number of sleepers with two bells at most.
//
// A sleeper that is the only member waits on a bell of its own, which is the
// cheapest and most exact way. With company it joins a queue, and a goroutine that
// runs none of their callbacks wakes each in turn. That also keeps a thread
// listening for the next deadline while one of them works.
type belfry struct {
	clock   Clock
	newBell func(Clock) bell
	members atomic.Int64

	mu     sync.Mutex
	queue  callQueue
	shared bell          // nil until the queue is used, and once all have left
	ringAt time.Duration // what shared is set for
	rested time.Duration // the soonest that it may ring again
}

// sleeper is a belfry's alarm.
type sleeper struct {
	*belfry
	ctx     context.Context
	release func() bool
	margin  margin
	woken   chan struct{}

	// Guarded by belfry.mu, and changed only by the sleeper's goroutine.
	own  bell
	left bool
}

func (b *belfry) join(ctx context.Context) alarm {
	b.members.Add(1)
	s := &sleeper{belfry: b, ctx: ctx, woken: make(chan struct{}, 1)}
	s.release = context.AfterFunc(ctx, s.interrupt)
	return s
}

func (s *sleeper) Now() time.Duration { return s.clock.Now() }

func (s *sleeper) sleepUntil(deadline time.Duration) {
	switch sleep := deadline - s.Now(); {
	case sleep <= 0:
	case s.members.Load() > 1:
		s.sleepInQueue(deadline)
	default:
		s.sleepAlone(deadline, sleep)
	}
}

func (s *sleeper) sleepAlone(deadline, sleep time.Duration) {
	ringAt := deadline - s.margin.before(sleep)
	for s.Now() < ringAt {
		if !s.setOwn(ringAt) {
			return
		}
		s.own.wait()
	}
	now := s.Now()
	s.margin.learn(sleep, now-ringAt)
	for now < deadline {
		now = s.Now()
	}
}

// setOwn reports false, and sets nothing, once the context has ended.
func (s *sleeper) setOwn(ringAt time.Duration) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		return false
	}
	if s.own == nil {
		s.own = s.newBell(s.clock)
	}
	s.own.set(ringAt, s.margin.busy())
	return true
}

func (s *sleeper) sleepInQueue(deadline time.Duration) {
	s.mu.Lock()
	s.closeOwn()
	if s.shared == nil {
		s.shared, s.ringAt = s.newBell(s.clock), never
		go s.serve(s.shared)
	}
	s.queue.push(call{deadline, s})
	s.ringBy(deadline)
	s.mu.Unlock()
	// A context that ends after this test wakes the sleeper, and one that ended
	// before may have done so already.
	if s.ctx.Err() == nil {
		<-s.woken
	}
}

// wake never blocks: a sleeper whose context has ended may have left.
func (s *sleeper) wake() {
	select {
	case s.woken <- struct{}{}:
	default:
	}
}

// interrupt ends the sleep that is under way, if any. Its call stays in the queue
// until it is due or swept out, and does nothing.
func (s *sleeper) interrupt() {
	s.wake()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.own != nil {
		s.own.set(s.Now(), false)
	}
}

func (s *sleeper) closeOwn() {
	if s.own != nil {
		s.own.close()
		s.own = nil
	}
}

func (s *sleeper) close() {
	s.release()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closeOwn()
	s.left = true
	switch members := s.members.Add(-1); {
	case members == 0 && s.shared != nil:
		s.shared.set(s.Now(), false) // for its goroutine to see that it is not wanted
		s.shared, s.queue = nil, nil
	case int64(len(s.queue)) > 2*members:
		s.queue.sweep()
	}
}

// ringBy brings the shared bell forward to deadline.
func (b *belfry) ringBy(deadline time.Duration) {
	if at := max(deadline, b.rested); at < b.ringAt {
		b.ringAt = at
		b.shared.set(at, true)
	}
}

// serve wakes the queue's sleepers for as long as shared is the belfry's bell.
func (b *belfry) serve(shared bell) {
	defer shared.close()
	var due []call
	for {
		shared.wait()
		b.mu.Lock()
		if b.shared != shared {
			b.mu.Unlock()
			return
		}
		now := b.clock.Now()
		for len(b.queue) > 0 && b.queue[0].deadline <= now {
			due = append(due, b.queue.pop())
		}
		b.ringAt, b.rested = never, now+ringGap
		if len(b.queue) > 0 {
			b.ringBy(b.queue[0].deadline)
		} else {
			shared.set(now+24*time.Hour, false) // or its last ring would end each wait at once
		}
		b.mu.Unlock()
		for _, c := range due {
			c.sleeper.wake()
		}
		clear(due)
		due = due[:0]
	}
}
