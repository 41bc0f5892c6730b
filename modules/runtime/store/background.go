package store

import (
	"errors"
	"sync"
	"sync/atomic"
)

// Background is a [Dir] whose Save does not wait for the disk. The window host
// puts one around a game's directory.
//
// Save still writes the value, so it fails at once if there is no room or no
// permission, and what it has saved outlives a kill or an os.Exit. A goroutine then
// waits for the disk; until it has, a power cut brings back an earlier value, whole.
// Should the disk fail there, later saves wait for it, and Close returns the error.
type Background struct {
	dir Dir

	work     sync.WaitGroup
	queued   atomic.Bool // a pass over the drafts has yet to begin
	settling sync.Mutex  // held throughout a pass
	moving   sync.Mutex  // held to move or open files, since Windows cannot do both at once

	saved   atomic.Bool
	failure atomic.Pointer[error]
}

// NewBackground returns a Background that has touched nothing yet. Close it.
func NewBackground(dir Dir) *Background { return &Background{dir: dir} }

// Load implements [Store]. It also takes up any save that an earlier run did not settle.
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

// Delete implements [Store]. It waits for a save that is being settled.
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
