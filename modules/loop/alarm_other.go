//go:build !linux

package loop

import "context"

func newPreciseAlarm(ctx context.Context) alarm { return newPortableAlarm(ctx) }
