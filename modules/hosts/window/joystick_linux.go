package window

import (
	"io/fs"
	"math/bits"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// isJoystick asks the kernel, since Ebitengine lists whatever has an axis: touchpads,
// tablets, a virtual machine's mouse and some keyboards.
func (p ebitenPads) isJoystick(id ebiten.GamepadID) bool {
	return listsJoystick(os.DirFS("/sys/class/input"), p.name(id))
}

// listsJoystick reports whether some devices have this name, and all of those have a
// joystick's first button. Ebitengine knows any that has a gamepad's.
func listsJoystick(devices fs.FS, name string) (found bool) {
	const btnJoystick = 0x120 // in linux/input-event-codes.h
	read := func(device fs.DirEntry, file string) string {
		text, _ := fs.ReadFile(devices, device.Name()+file) // what cannot be read is no joystick
		return strings.TrimSpace(string(text))
	}
	entries, _ := fs.ReadDir(devices, ".")
	for _, device := range entries {
		if read(device, "/name") != strings.TrimSpace(name) || !strings.HasPrefix(device.Name(), "input") {
			continue
		}
		// The keys are a set of bits, in words of hex with the highest first.
		words := strings.Fields(read(device, "/capabilities/key"))
		slices.Reverse(words)
		if len(words) <= btnJoystick/bits.UintSize {
			return false
		}
		word, _ := strconv.ParseUint(words[btnJoystick/bits.UintSize], 16, bits.UintSize)
		if found = word>>(btnJoystick%bits.UintSize)&1 != 0; !found {
			return false
		}
	}
	return found
}
