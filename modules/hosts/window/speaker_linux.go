package window

import "github.com/ebitengine/purego"

// prepareAudio stops ALSA from printing a screenful of its own for a
// device that is not there. The failure still comes back as an error.
func prepareAudio() error {
	alsa, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return nil // PulseAudio may yet be there
	}
	if setHandler, err := purego.Dlsym(alsa, "snd_lib_error_set_handler"); err == nil {
		purego.SyscallN(setHandler, purego.NewCallback(func() {}))
	}
	return nil
}
