//go:build !linux && !windows && !darwin

package loop

import "context"

func newPreciseAlarm(ctx context.Context) alarm { return newPortableAlarm(ctx) }
