//go:build hosanna_dev

package main

import "log"

// damage returns the lives that a hit really costs.
//
//hosanna:release return hit
func damage(hit int) int { return 0 }

func trace(line string) { log.Print(line) }
