package session

import (
	"errors"
	"fmt"
)

// ErrNotInPage is wrapped by the error of [OpenPage] for a setting that a web page cannot use.
var ErrNotInPage = errors.New("cannot be used in a web page")

// OpenPage is [Open] for a host in a web page, which has no files. It refuses a
// Config that names one, or is Headless. Saves go to the browser's storage, even
// with a StoreDir. A program that never calls Open links no format of those files.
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
			return nil, fmt.Errorf("hosts: %s %w", setting.name, ErrNotInPage)
		}
	}
	return newSession(c)
}
