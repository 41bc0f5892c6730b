//go:build !js

package hosts

import (
	"os"
	"os/signal"
	"syscall"
)

// endingSignals returns the signals that end a run in good order. A run under
// nohup goes on ignoring the loss of its terminal.
func endingSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}
