package replay

import (
	"fmt"
	"runtime"
)

// Platform names the system and the processor that this program was built for,
// such as "linux/arm64". With GOAMD64 at v3 or above it ends in "amd64.v3",
// since the compiler then fuses multiplies and adds as it does on arm64.
const Platform = runtime.GOOS + "/" + runtime.GOARCH + archLevel

// MismatchError reports that a replayed game's state differs from the recorded state.
type MismatchError struct {
	Frame         int // the first accepted frame that differs, counting from 1
	Recorded, Got uint64
	// Earlier says that an earlier release of Hosanna made the recording.
	Earlier bool
	// RecordedOn and ReplayedOn are platforms. Version 1 does not say the first.
	RecordedOn, ReplayedOn string
}

func (e *MismatchError) Error() string {
	const (
		usual  = "the rules have changed since, one build has a cheat that the other lacks, or gameplay uses a clock or an unseeded source"
		floats = "an a*b + c that only one of them fuses, or math.Sin or its like, in gameplay (gen vet finds both)"
	)
	text := fmt.Sprintf("replay: frame %d differs from the recording: its state hash is %016x, and %016x was recorded; ", e.Frame, e.Got, e.Recorded)
	switch {
	case e.Earlier:
		return text + "an earlier release of Hosanna made the file, and a fix since then may have changed play (-resume plays all of it); " +
			"the file does not name its platform, and if that was another, look for " + floats + "; or else " + usual
	case e.RecordedOn != "" && e.RecordedOn != e.ReplayedOn:
		return text + "it was recorded on " + e.RecordedOn + " and this is " + e.ReplayedOn + ", so look for " + floats +
			"; if it differs on " + e.RecordedOn + " too, " + usual
	}
	return text + usual
}
