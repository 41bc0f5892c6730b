package telemetry

import "time"

// Stats describes how evenly frames have been arriving and where their time went.
// runtime.Stats is the same type. Without the hosanna_telemetry build tag, only
// TargetFPS and TargetFrame are set.
//
// Frames are grouped into windows. A window ends with the frame that brings the sum of
// its deltas to one second or more, and its figures are then published. Deltas are the
// host's own, before smoothing, pause or slow motion. "The budget" below is TargetFrame.
type Stats struct {
	_ struct{} `snapshot:"-"`

	// TargetFPS is the frame rate asked for; 0 follows the display.
	TargetFPS float64
	// TargetFrame is one second over TargetFPS or, when that is 0, the
	// display's refresh interval, which is taken as 1/60 s until it is measured.
	TargetFrame time.Duration

	// FrameCount is the number of frames in the window still being gathered.
	FrameCount int
	// LastFrame is the delta of the latest accepted frame.
	LastFrame time.Duration
	// LastServices, LastUpdate, LastRender and LastPresent are that frame's
	// phases. Services include the ticks skipped since the frame before, and
	// update includes input.
	LastServices, LastUpdate, LastRender, LastPresent time.Duration
	// ConsecutiveSlowFrameCount is the length of the current run of slow
	// frames, and MaxConsecutiveSlowFrames that of the longest run so far. Both
	// change with every frame and carry across windows.
	ConsecutiveSlowFrameCount, MaxConsecutiveSlowFrames int
	// Overruns counts all the frames so far whose own work took longer than the budget.
	Overruns int

	// FPS is WindowFrameCount over WindowElapsed. It and all the fields below
	// describe the last published window.
	FPS float64
	// WindowFrameCount is the number of frames in the window.
	WindowFrameCount int
	// WindowElapsed is the sum of their deltas.
	WindowElapsed time.Duration
	// FrameDeltaP50, FrameDeltaP95 and FrameDeltaP99 are nearest-rank
	// percentiles of the deltas, and FrameDeltaMax is the largest.
	FrameDeltaP50, FrameDeltaP95, FrameDeltaP99, FrameDeltaMax time.Duration

	// OverrunFrameCount is the window's share of Overruns.
	OverrunFrameCount int
	// OverBudgetFrameCount counts deltas above 1.1 budgets.
	OverBudgetFrameCount int
	// SlowFrameCount counts deltas above 1.5 budgets.
	SlowFrameCount int
	// MissedFrameBudgetCount counts the frames that should have been shown and
	// were not: a delta that rounds to n budgets adds n-1.
	MissedFrameBudgetCount int
	// ShortFrameCount counts deltas below 0.75 budgets.
	ShortFrameCount int
	// LongFrameCount counts deltas above 1.25 budgets.
	LongFrameCount int
	// BunchedFrameCount counts deltas below 0.25 budgets.
	BunchedFrameCount int
	// ShortLongFrameCount counts long frames that follow a short one and short
	// frames that follow a long one: the mark of uneven delivery.
	ShortLongFrameCount int

	// The mean and the longest time that each phase took in one frame.
	AverageServices, MaxServices time.Duration
	AverageUpdate, MaxUpdate     time.Duration
	AverageRender, MaxRender     time.Duration
	AveragePresent, MaxPresent   time.Duration
}
