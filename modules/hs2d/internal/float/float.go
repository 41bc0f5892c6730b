// Package float has min and max for inner loops. They give the same bits as the built-in
// functions, which in WebAssembly are calls, and cost more than the loop around them.
package float

import "runtime"

// Min is the built-in min.
func Min[F float32 | float64](a, b F) F {
	if runtime.GOARCH == "wasm" {
		if a < b || a == b && a != 0 {
			return a
		} else if b < a {
			return b
		}
	}
	return min(a, b)
}

// Max is the built-in max.
func Max[F float32 | float64](a, b F) F {
	if runtime.GOARCH == "wasm" {
		if a > b || a == b && a != 0 {
			return a
		} else if b > a {
			return b
		}
	}
	return max(a, b)
}
