//go:build hosanna_dev

package main

func extraLives() int { return 99 }
