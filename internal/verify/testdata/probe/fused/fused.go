// Package fused is the control of the proof about fused multiply-adds.
package fused

// Move leaves its product unrounded, so the compiler may fuse it with the sum.
func Move(pos, speed, delta float64) float64 { return pos + speed*delta }
