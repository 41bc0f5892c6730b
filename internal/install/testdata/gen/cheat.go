//go:build hosanna_dev

package main

//hosanna:release
func extraLives() int { return 99 }
