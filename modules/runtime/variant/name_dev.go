//go:build hosanna_dev && !hosanna_telemetry

package variant

// Name is "release", "dev", "telemetry" or "dev-telemetry".
//
//hosanna:release "release"
const Name = "dev"
