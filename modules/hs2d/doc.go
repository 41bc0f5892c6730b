// Package hs2d is the frame of a 2D game: a stack of scenes, and levels that run
// gameplay in fixed steps and draw it smoothly at any frame rate.
//
// A [Game] is the controller that a host runs. It holds [Scene] values: a title,
// a pause menu, a level. A [LevelScene] is the scene for play. Its author writes
// a [Gameplay], two methods that set things up and move them on by one step, and
// the level does the rest with the systems in the packages below this one. Each
// of those also works by itself.
//
// A level allocates when it enters, and after that only when a pool with no stated
// capacity holds more than ever before. A step and a frame take time in proportion
// to what is alive, not to the capacities.
//
// Everything belongs to the frame's goroutine.
package hs2d
