package window

import (
	"errors"

	"golang.org/x/sys/windows"
)

// prepareAudio fails if there is no device, since oto would play into nothing
// and report no error.
func prepareAudio() error {
	count := windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs")
	if err := count.Find(); err != nil {
		return err
	}
	if devices, _, _ := count.Call(); uint32(devices) == 0 {
		return errors.New("the system lists none")
	}
	return nil
}
