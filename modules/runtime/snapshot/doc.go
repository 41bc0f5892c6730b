// Package snapshot saves all that some values can reach, and puts it back.
//
// A [Snapshot] follows fields, exported or not, pointers, slices up to their
// lengths, maps and interfaces. Restoring copies each value back to its own
// address, so every pointer and closure that was valid stays valid. Memory that
// has not changed is not written, so goroutines may share read-only data.
//
// These are left out: a restore brings back a pointer to one, and leaves the
// thing itself as it is.
//
//   - Screens, surfaces, textures, fonts, sounds, the mixer and the Env.
//   - Locks, channels, and the standard library's files, connections, loggers,
//     timers and the like.
//   - Variables that only a function can reach: those of packages, and those
//     that closures have captured.
//
// A struct tag changes what is saved:
//
//	cache []byte  `snapshot:"-"`       // not saved, and left alone by a restore
//	atlas *Atlas  `snapshot:"shallow"` // the pointer is saved, but not what it points to
//	_     struct{} `snapshot:"-"`      // the whole struct is left out, wherever it is
//
// Saving costs about one copy of the bytes, plus some tens of nanoseconds for
// each pointer, slice or map entry that leads somewhere new. Neither saving nor
// restoring allocates once a snapshot has held a state of that size.
package snapshot
