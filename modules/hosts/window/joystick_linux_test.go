package window

import (
	"math/bits"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
)

func TestLinuxTellsJoysticksFromOtherDevicesWithAxes(t *testing.T) {
	if bits.UintSize != 64 {
		t.Skip("the keys are written in words of 64 bits")
	}
	devices := fstest.MapFS{}
	for dir, device := range map[string][2]string{
		"input3": {"Arcade  Stick ", "fff00000000 0 0 0 0"},
		"input4": {"Touchpad", "e520 10000 0 0 0 0"},
		"input5": {"Tablet", "70000 0 0 0 0"},
		"input6": {"Accelerometer", "0"},
		"input7": {"Twin", "fff00000000 0 0 0 0"},
		"input8": {"Twin", "70000 0 0 0 0"},
	} {
		devices[dir+"/name"] = &fstest.MapFile{Data: []byte(device[0] + "\n")}
		devices[dir+"/capabilities/key"] = &fstest.MapFile{Data: []byte(device[1] + "\n")}
	}
	assert.True(t, listsJoystick(devices, "Arcade  Stick "))
	for _, name := range []string{"Touchpad", "Tablet", "Accelerometer", "Twin", "Absent", ""} {
		assert.False(t, listsJoystick(devices, name), name)
	}
}
