package hosts

import (
	"context"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/hosts/window"
)

// run leaves out signals and the headless host, of which a page has no use.
func run(c Config, setup session.Setup) error { return window.Run(context.Background(), c, setup) }
