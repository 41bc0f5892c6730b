// Package snapshot saves the state of any Go values, with everything that they point to,
// and restores it in place. It serves undo, checkpoints and rollback. For a whole level,
// use hs2d.NewSnapshot, which is built on it.
//
// A [Snapshot] follows exported and unexported fields, pointers, slices up to their
// lengths, maps and interfaces. Restoring copies each value back to its original
// address, so pointers and closures stay valid. Memory that has not changed is not
// written, so goroutines may share read-only data.
//
// The following are not saved. A restore brings back a pointer to one of them, but
// leaves the thing itself as it is.
//
//   - Screens, surfaces, textures, fonts, sounds, the mixer and the Env.
//   - Locks, channels, and the standard library's files, connections, loggers, timers and
//     the like.
//   - Package variables, and local variables that a closure has captured.
//
// A struct tag changes what is saved:
//
//	cache []byte   `snapshot:"-"`       // not saved, and left alone by a restore
//	atlas *Atlas   `snapshot:"shallow"` // the pointer is saved, but not what it points to
//	_     struct{} `snapshot:"-"`       // the whole struct is left out, wherever it is
//
// Saving costs about one copy of the bytes, plus some tens of nanoseconds for each
// pointer, slice or map entry that leads somewhere new. Neither saving nor restoring
// allocates once a snapshot has held a state of that size.
package snapshot
