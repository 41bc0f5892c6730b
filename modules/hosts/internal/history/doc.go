// Package history takes a running game back and forth in time. It keeps a log of
// every tick and checkpoints of the game, dense near the present frame and ever
// sparser away from it. Any frame is reached by restoring the checkpoint before
// it and running the ticks in between again.
//
// Only tests and builds with the hosanna_dev tag import it. It allocates until it has all
// its checkpoints, and then only when the log outgrows its room.
package history
