//go:build !js

package hosts

import (
	"context"
	"os/signal"

	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/hosts/window"
)

func run(c Config, setup session.Setup) error {
	signalled, stop := signal.NotifyContext(context.Background(), endingSignals()...)
	defer stop()
	ctx, cancel := context.WithCancelCause(context.Background())
	context.AfterFunc(signalled, func() {
		stop()
		cancel(ErrInterrupted)
	})
	return supervised(c, cancel, func(c Config) error {
		if c.Headless {
			return headless.Run(ctx, c, setup)
		}
		return window.Run(ctx, c, setup)
	})
}
