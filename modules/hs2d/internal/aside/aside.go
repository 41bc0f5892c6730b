// Package aside lists the types that hold the player's settings. A snapshot of a level
// does not follow pointers to them, so an undo leaves them alone. Their packages add them,
// so that package hs2d need not link those into every game.
package aside

import "reflect"

// Types is complete once the program's packages are initialized.
var Types []reflect.Type

// Add lists T. Call it from an init function.
func Add[T any]() { Types = append(Types, reflect.TypeFor[T]()) }
