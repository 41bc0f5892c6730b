//go:build hosanna_dev && !js

package hosts

import (
	"errors"
	"io"
	"os"
)

// devDirVariable is how mage dev says that it runs the game, and gives it a Config.DevDir.
const devDirVariable = "HOSANNA_DEV_DIR"

// errRebuilt ends a run that is to make way for a new build.
var errRebuilt = errors.New("hosts: there is a new build")

// supervised is play, except under mage dev. The run is then kept for the next
// build, and ends with no error when its standard input does.
//
//hosanna:release return play(c)
func supervised(c Config, end func(cause error), play func(Config) error) error {
	dir := os.Getenv(devDirVariable)
	if dir == "" {
		return play(c)
	}
	c.DevDir = dir
	_ = os.Unsetenv(devDirVariable) // the programs that the game starts are not the game
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		end(errRebuilt)
	}()
	if err := play(c); err != errRebuilt { //nolint:errorlint // one that is joined to it is to be reported
		return err
	}
	return nil
}
