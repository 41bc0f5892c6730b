// Package web holds the rules by which the window host deals with a browser:
// how far ahead sound is queued, what a frame sees of the fingers, how large a
// notch of the wheel is, and which keys stay the browser's. It touches no DOM,
// so the rules are tested on any platform.
package web
