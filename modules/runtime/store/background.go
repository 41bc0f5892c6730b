package store

import (
	"errors"
	"sync"
	"sync/atomic"
)

// Background is a [Dir] whose Save does not wait for the disk to flush. The window host
// uses one.
//
// Save still writes the value, so it fails at once if there is no room or no permission,
// and the value survives a kill or an os.Exit. A goroutine then flushes it. A power cut
// before that brings back an earlier value, intact. If a flush fails, later saves wait
// for their own flush, and Close returns the error.
type Background struct {
	dir Dir

	work     sync.WaitGroup
	queued   atomic.Bool // a pass over the drafts has yet to begin
	settling sync.Mutex  // held throughout a pass
	moving   sync.Mutex  // held to move or open files, since Windows cannot do both at once

	saved   atomic.Bool
	failure atomic.Pointer[error]
}

// NewBackground returns a Background for dir, without touching the disk. Call Close
// before the program ends.
func NewBackground(dir Dir) *Background { return &Background{dir: dir} }

// Load implements [Store]. It also starts flushing any save that an earlier run left
// unflushed.
func (b *Background) Load(name string) ([]byte, error) {
	defer b.wake()
	b.moving.Lock()
	defer b.moving.Unlock()
	return b.dir.Load(name)
}

// List implements [Store].
func (b *Background) List() ([]string, error) {
	b.moving.Lock()
	defer b.moving.Unlock()
	return b.dir.List()
}

// Save implements [Store].
func (b *Background) Save(name string, data []byte) error {
	if b.failure.Load() != nil {
		b.settling.Lock()
		defer b.settling.Unlock()
		return b.dir.Save(name, data)
	}
	b.saved.Store(true)
	defer b.wake()
	b.moving.Lock()
	defer b.moving.Unlock()
	_, err := b.dir.writeDraft(name, data)
	return failedSaving(name, err)
}

// Delete implements [Store]. It waits for any flush that is in progress.
func (b *Background) Delete(name string) error {
	b.settling.Lock()
	defer b.settling.Unlock()
	return b.dir.Delete(name)
}

// Close waits until every save is on the disk, and returns the first failure there.
func (b *Background) Close() error {
	b.work.Wait()
	if err := b.failure.Load(); err != nil {
		return *err
	}
	return nil
}

func (b *Background) wake() {
	if b.queued.Swap(true) {
		return
	}
	b.work.Go(func() {
		b.settling.Lock()
		defer b.settling.Unlock()
		b.queued.Store(false)
		// A game that has saved nothing has lost nothing, even in a store that it may not write.
		if err := b.settleAll(); err != nil && b.saved.Load() {
			b.failure.CompareAndSwap(nil, &err)
		}
	})
}

// settleAll settles the latest whole draft of each value, so a game that saves more
// often than the disk can follow skips the values in between.
func (b *Background) settleAll() error {
	all, failures := b.dir.drafts()
	for file, drafts := range all {
		i, _, err := firstWhole(drafts)
		if i >= 0 {
			err = b.dir.settle(drafts[i:], &b.moving)
		}
		failures = errors.Join(failures, failedSaving(file, err))
	}
	return failures
}
