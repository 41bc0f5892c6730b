package main

import "slices"

// allCases lists every area's cases, in the order of the table.
func allCases() []benchCase {
	return slices.Concat(
		loopCases(),
		runtimeCases(),
		telemetryCases(),
		rasterCases(),
		effectCases(),
		hostsCases(),
		hs2dCases(),
		levelCases(),
		snapshotCases(),
		atlasCases(),
		uiCases(),
		textCases(),
		shapeCases(),
		mapCases(),
		mapPlayCases(),
		collisionCases(),
		pathsCases(),
		lightCases(),
		hordeCases(),
		audioCases(),
		genCases(),
		devCases(),
	)
}
