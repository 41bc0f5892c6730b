package verify

// feature is a gated feature, and what it leaves in a binary that has it.
type feature struct {
	name    string
	variant string   // the smallest that has it
	symbols []string // parts of symbols' names
	markers []string // text
	imports []string // packages that nothing else needs
}

// features lists what users would miss by name. Whatever else is written in a
// gated file is covered by the proof about source files.
func features() []feature {
	return []feature{
		{
			name: "the collider overlay", variant: "dev",
			symbols: []string{"runtime/debug.(*Tools).DrawShapes", "hs2d.(*LevelScene).outlineColliders"},
			markers: []string{" more shapes"},
		},
		{
			name: "the dev keys", variant: "dev",
			symbols: []string{"runtime/debug.(*driver).Shortcuts", "runtime/debug.(*Tools).shortcut"},
			markers: []string{"SLOW 1/"},
		},
		{
			name: "rewinding and the timeline", variant: "dev",
			symbols: []string{"hosts/internal/history.(*History).GoTo", "runtime/debug.(*Tools).drawTimeline"},
			markers: []string{"cannot rewind"},
		},
		{
			name: "the misuse checks", variant: "dev",
			symbols: []string{"runtime/debug.(*Tools).Misuse"},
			markers: []string{"hosanna misuse", "Tick was called from inside a tick", "transition during Render", "a spawn into the pool", "a stale handle to", "ran out; its capacity"},
		},
		{
			name: "frame stats and spans", variant: "telemetry",
			symbols: []string{"runtime/telemetry.(*driver).EndFrame", "runtime/telemetry.(*Recorder).Begin"},
			markers: []string{"projectile update", "world render"},
		},
		{
			name: "the trace", variant: "telemetry",
			symbols: []string{"runtime/telemetry.(*Snapshot).WriteTrace"},
			markers: []string{"traceEvents", "worst frames"},
		},
		{
			name: "the report", variant: "telemetry",
			symbols: []string{"runtime/telemetry.(*Snapshot).WriteReport"},
			markers: []string{"Frame report"},
			imports: []string{"html/template"},
		},
		{
			name: "the frame graph", variant: "dev-telemetry",
			symbols: []string{"runtime/telemetry.(*graph).draw"},
		},
	}
}
