// Package hs2d is a framework for 2D games: a stack of scenes, and levels that run
// gameplay in fixed steps and draw it smoothly at any frame rate.
//
// A [Game] is the controller that a host runs. It holds a stack of [Scene] values, such
// as a title, a level and a pause menu. To make a level, write a [Gameplay], whose two
// methods set things up and advance them by one step, and pass it to [NewLevelScene].
// The level moves, collides and draws the actors of each [Group], using the packages
// below this one. Each of those also works without a level.
//
// A level allocates when it enters, and after that only when a pool with no stated
// capacity has to grow. A step and a frame take time in proportion to the number of live
// objects, not to the capacities.
//
// Use a game and its levels only from the goroutine that runs the frames.
package hs2d
