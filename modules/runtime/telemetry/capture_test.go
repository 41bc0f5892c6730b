package telemetry_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/stats"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

func newDriver() *telemetry.Driver {
	return new(telemetry.NewDriver(nil, nil, &stats.Stats{TargetFrame: time.Second / 60}))
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestFilesAreWrittenAtTheEndOrRefusedWithTheTagsName(t *testing.T) {
	dir := t.TempDir()
	files := telemetry.Files{Trace: filepath.Join(dir, "trace.json"), Report: filepath.Join(dir, "report.html"), Title: "Asteroids"}
	old := strings.Repeat("an older, longer trace\n", 10_000)
	require.NoError(t, os.WriteFile(files.Trace, []byte(old), 0o600))
	driver := newDriver()

	if !variant.Telemetry {
		for _, one := range []telemetry.Files{{Trace: files.Trace}, {Report: files.Report}} {
			_, err := driver.Recorder().Capture(one)
			require.ErrorContains(t, err, "build with -tags hosanna_telemetry")
			require.EqualError(t, one.Check(), err.Error())
		}
		assert.Equal(t, old, readFile(t, files.Trace))
		assert.NoFileExists(t, files.Report)
		return
	}

	require.NoError(t, files.Check())
	capture, err := driver.Recorder().Capture(files)
	require.NoError(t, err)
	for range 100 {
		driver.BeginTick(time.Second / 60)
		driver.BeginUpdate()
		driver.BeginRender()
		driver.BeginPresent()
		driver.EndFrame()
	}
	assert.Equal(t, old, readFile(t, files.Trace), "no frame waits for a file")

	require.NoError(t, capture.Close())
	require.NoError(t, capture.Close())
	assert.True(t, json.Valid([]byte(readFile(t, files.Trace))))
	assert.Contains(t, readFile(t, files.Report), "<h1>Asteroids: frame report</h1>\n<p class=\"dim\">100 frames")
}

func TestAskingForNoFileWorksInEveryVariant(t *testing.T) {
	capture, err := newDriver().Recorder().Capture(telemetry.Files{Title: "Asteroids"})
	require.NoError(t, err)
	assert.NoError(t, capture.Close())
}

func TestABadPathFailsAtOnceAndChangesNothing(t *testing.T) {
	dir := t.TempDir()
	old, fresh, bad := filepath.Join(dir, "old"), filepath.Join(dir, "fresh"), filepath.Join(dir, "missing", "report.html")
	require.NoError(t, os.WriteFile(old, []byte("old"), 0o600))
	for files, cause := range map[telemetry.Files]string{
		{Trace: old, Report: bad}:     bad,
		{Trace: fresh, Report: bad}:   bad,
		{Trace: dir, Report: fresh}:   "cannot write the trace",
		{Trace: fresh, Report: fresh}: "must be different files",
	} {
		if !variant.Telemetry {
			cause = "hosanna_telemetry"
		}
		_, err := newDriver().Recorder().Capture(files)
		require.ErrorContains(t, err, cause)
		assert.Equal(t, "old", readFile(t, old))
		assert.NoFileExists(t, fresh)
	}
}

func TestANilRecorderIsSafe(t *testing.T) {
	var recorder *telemetry.Recorder
	recorder.Begin("ai").End()
	recorder.Count("rays", 1)
	recorder.Pool("shots", 1, 2, 0)
	recorder.LogWindows(nil)
	assert.Nil(t, recorder.Snapshot())
	assert.Equal(t, variant.Telemetry, recorder.Snapshot().WriteReport(new(strings.Builder), "") == nil)
	assert.Equal(t, variant.Telemetry, recorder.Snapshot().WriteTrace(new(strings.Builder)) == nil)
	_, err := recorder.Capture(telemetry.Files{Trace: filepath.Join(t.TempDir(), "trace.json")})
	assert.Error(t, err)
}
