package telemetry

import (
	"errors"
	"fmt"

	"github.com/hosanna-go/hosanna/modules/loop"
)

const leastMemory, mostMemory = 64_000, 1 << 30

// Options configures the recorder of a [loop.GameLoop].
type Options struct {
	// Memory is the most bytes that the recorder takes, from 64,000, which is the
	// default, to 1 GiB. More memory holds more frames and more names:
	//
	//	Memory     Latest frames  Span calls  Worst frames  Span names  Counters, pools
	//	64,000     128            512         4             32          16
	//	256,000    512            2,048       6             128         64
	//	2,048,000  4,096          16,384      16            250         128
	Memory int

	// Clock times the phases and spans. The default is the monotonic clock.
	Clock loop.Clock
}

// check is in every build, so that all of them refuse the same calls of Attach.
func (o Options) check(l *loop.GameLoop) error {
	if l == nil {
		return errors.New("telemetry: Attach needs a loop, not nil")
	}
	if o.Memory != 0 && (o.Memory < leastMemory || o.Memory > mostMemory) {
		return fmt.Errorf("telemetry: Options.Memory is %d; it must be from %d to %d bytes, or 0", o.Memory, leastMemory, mostMemory)
	}
	return nil
}
