//go:build hosanna_dev

package session

import (
	"bufio"
	"os"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

// frameTimes returns the game's time at the end of each frame of a recording, as
// far as that can be read. It leaves a pipe alone, which can be read only once.
func frameTimes(name string) (times []time.Duration) {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	reader, err := replay.NewReader(bufio.NewReader(file))
	if err != nil {
		return nil
	}
	var tick replay.Tick
	for now := time.Duration(0); reader.Next(&tick) == nil; {
		if now += tick.FrameDelta; tick.Accepted {
			times = append(times, now)
		}
	}
	return times
}
