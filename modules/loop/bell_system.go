//go:build linux || windows || darwin

package loop

import (
	"context"
	"sync"
)

// processBelfry is the package's only state. Descriptors belong to the process,
// so loops that know nothing of each other must find the same one.
var processBelfry = sync.OnceValue(func() *belfry {
	return &belfry{clock: NewMonotonicClock(), newBell: newSystemBell}
})

func newPreciseAlarm(ctx context.Context) alarm { return processBelfry().join(ctx) }
