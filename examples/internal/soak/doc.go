// Package soak has no code. Its test plays each game for an hour of game time.
package soak
