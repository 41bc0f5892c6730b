// Bench measures Hosanna beside its peers, in one run, and compares the ratios
// with the project's targets.
//
//	go run ./tools/bench [-list] [-run REGEXP] [-wasm] [-out FILE] [-quick]
//
// For each case it checks that both sides give the same result, then samples
// them in turn for about a second, and prints the median of each side and of the
// ratios. A missed target is a row in the table; a failed check is an error.
//
// With -wasm both sides run in Node, and each name ends in "-wasm". The targets stay
// those of a native run. "-wasm -run x10" times every feature at both sizes there.
//
// The rows also go to out/bench.json, as a list of objects with the keys name,
// ours, peer, unit, ratio, target and met. There ratio is always peer over ours,
// so more is better and met means ratio >= target: "at most 1.5 times the cost"
// is a target of 0.667. A row that could not be measured, because a library or a
// display is missing, has null figures and met false.
//
// # Adding a case
//
// Write a file with a function that returns the area's cases, and name it in
// allCases. A comparison with a peer looks like this:
//
//	benchCase{
//		name: "sort/ints", peer: "sort.Slice", unit: "ns/item", target: faster(2),
//		setup: func() (trial, error) {
//			a, b := newInput(1000), newInput(1000)
//			return trial{
//				ours:  timed(1000, a.sortOurWay),
//				peer:  timed(1000, b.sortPeerWay),
//				check: func() error { return same("order", a.items, b.items) },
//			}, nil
//		},
//	}
//
// Each side runs exactly once before check. After that the sides are repeated
// freely, so their work must not dwindle or grow. A setup that cannot find its
// peer returns an error that wraps errMissing. See side for measuring something
// other than elapsed time, and benchCase.metrics for several figures from one
// sample.
//
// A feature with no peer is timed against itself at a tenth of the size:
//
//	scaling("timer/tick", 1000, 15, func(size int) (workload, error) { ... })
//
// # Another build, or a window
//
// A case that sets tags or host runs in a child process of its own, built with
// those tags. Its file needs no build constraint, and must not have one. With
// host, the child has a display (from xvfb-run, if there is no other), and every
// call of setup, a side or check is made inside a frame of the host's window.
package main
