// Package wav streams the mixer's output to a 16-bit WAV file, without
// allocating once its buffers have grown.
//
// The encoder of go-wav, which reads our WAV files, does not serve here: in a pipe it
// states a length of zero, and SoX and others then read no sound at all.
package wav

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/audio"
)

const (
	channels   = 2
	frameBytes = 2 * channels
	headerSize = 44
	maxData    = (math.MaxUint32 - headerSize) / frameBytes * frameBytes
)

// Writer writes one file. Until Close its header claims the greatest length,
// which players take to mean "to the end".
type Writer struct {
	file    io.WriteSeeker
	out     *bufio.Writer // keeps the first error for Close
	seeks   bool
	failed  bool
	scratch []byte
	size    int64
}

// NewWriter starts a file. One that cannot seek, such as a pipe, keeps its first header.
func NewWriter(file io.WriteSeeker, seeks bool) *Writer {
	w := &Writer{file: file, seeks: seeks, out: bufio.NewWriterSize(file, 1<<16)}
	_, _ = w.out.Write(header(maxData))
	return w
}

// Write appends interleaved stereo samples from -1 to 1.
func (w *Writer) Write(samples []float32) {
	if w.size += 2 * int64(len(samples)); w.size > maxData && w.seeks {
		return
	}
	w.scratch = w.scratch[:0]
	for _, sample := range samples {
		w.scratch = binary.LittleEndian.AppendUint16(w.scratch, uint16(int16(math.Round(float64(sample)*math.MaxInt16))))
	}
	_, err := w.out.Write(w.scratch)
	w.failed = err != nil
}

// Failed reports whether the file has refused a write, which Close will explain.
func (w *Writer) Failed() bool { return w.failed }

// Close completes the header and returns the first error. It leaves the file open.
func (w *Writer) Close() error {
	if err := w.out.Flush(); err != nil || !w.seeks {
		return err
	}
	if w.size > maxData {
		return errors.New("a WAV file holds about six hours of sound; the rest was left out")
	}
	if _, err := w.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := w.file.Write(header(uint32(w.size)))
	return err
}

func header(size uint32) []byte {
	const formatSize, pcm, sampleBits = 16, 1, 16
	le := binary.LittleEndian
	b := le.AppendUint32([]byte("RIFF"), size+headerSize-8)
	b = le.AppendUint32(append(b, "WAVEfmt "...), formatSize)
	b = le.AppendUint16(le.AppendUint16(b, pcm), channels)
	b = le.AppendUint32(le.AppendUint32(b, audio.SampleRate), audio.SampleRate*frameBytes)
	b = le.AppendUint16(le.AppendUint16(b, frameBytes), sampleBits)
	return le.AppendUint32(append(b, "data"...), size)
}
