//go:build !windows

package loop

import "time"

// instant is a reading of the system's monotonic clock.
type instant struct{ time time.Time }

func readInstant() instant { return instant{time.Now()} }

func (i instant) elapsed() time.Duration { return time.Since(i.time) }
