package effect

// blurPlan is how a Gaussian blur is done: the picture is halved until a short kernel
// is wide enough, blurred by that, and enlarged again.
type blurPlan struct {
	halvings int
	weights  [7]uint8
}

// planBlur returns the plan for a standard deviation in pixels, with a number of halvings
// between the two given. It uses no math.Exp, whose last bit depends on the processor.
func planBlur(deviation float64, fewest, most int) (plan blurPlan) {
	// Each round of averaging three neighbours adds at most 2/3 to the variance.
	const rounds = 12
	const widest = 2.0 / 3 * rounds
	variance := float64(deviation * deviation)
	for plan.halvings < most && (variance > widest || plan.halvings < fewest) {
		plan.halvings++
		variance = float64(variance / 4)
	}
	if plan.halvings > 0 {
		variance -= 0.25 // which halving and enlarging add
	}
	side := max(0, min(variance, widest)) / (2 * rounds)

	shares := [rounds + 2]float64{1} // by distance
	for range rounds {
		old := shares
		for i := range rounds + 1 {
			shares[i] = float64(old[i]*(1-float64(2*side))) + float64((old[max(i-1, 1-i)]+old[i+1])*side)
		}
	}
	// Rounding the running sum loses none of the faint tail.
	sum, given := 0.0, uint8(0)
	for i := rounds; i > 0; i-- {
		if sum += shares[i]; i <= len(plan.weights) {
			plan.weights[i-1] = uint8(float64(sum*256)+0.5) - given
			given += plan.weights[i-1]
		}
	}
	return plan
}
