package session

import (
	"fmt"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/web"
)

// OpenPage is [Open] for a host in a web page, where there are no files. It refuses a
// Config that names a file or sets Headless. Saves go to the browser's storage, even
// if StoreDir is set. A program that calls only OpenPage does not link the code that
// reads and writes those files.
func OpenPage(c Config) (*Session, error) {
	// This does not go through sinksOf, which would link the formats.
	for _, setting := range []struct {
		name string
		set  bool
	}{
		{"Headless (-headless)", c.Headless}, {"Replay (-replay)", c.Replay != ""}, {"Resume (-resume)", c.Resume != ""},
		{"Record (-record)", c.Record != ""}, {"PNG (-png)", c.PNG != ""}, {"GIF (-gif)", c.GIF != ""},
		{"WAV (-wav)", c.WAV != ""}, {"Trace (-trace)", c.Trace != ""}, {"Report (-report)", c.Report != ""},
	} {
		if setting.set {
			return nil, fmt.Errorf("hosts: %s %w", setting.name, web.ErrNotInPage)
		}
	}
	return newSession(c)
}
