// Package soak has no code. Its test plays each game for up to an hour of game time.
package soak
