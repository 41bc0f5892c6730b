// Package variant tells a program which build variant it is.
//
//	Variant        Build tags
//	release        none
//	dev            hosanna_dev
//	telemetry      hosanna_telemetry
//	dev-telemetry  both
//
// [Dev], [Telemetry] and [Name] are constants, so the compiler drops a guarded
// block from the builds that lack its tag, arguments and all:
//
//	if variant.Dev {
//		log.Print(enemy.describe())
//	}
//
// The package has no code and no imports, and costs nothing.
package variant

//hosanna:guard Dev hosanna_dev
//hosanna:guard Telemetry hosanna_telemetry
