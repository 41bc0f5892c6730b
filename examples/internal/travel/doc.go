// Package travel has no code. Its tests take the example games back and forth in
// time, as the rewind key and the timeline of a dev window do.
package travel
