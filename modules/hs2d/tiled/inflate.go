package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// inflater keeps its decoders and its buffer from one chunk to the next: an
// infinite map has thousands, each far smaller than a decoder.
type inflater struct {
	gzip gzip.Reader
	zlib io.ReadCloser
	zstd *zstd.Decoder
	out  bytes.Buffer
}

// inflate decompresses data that should come to size bytes, and stops soon
// after that. The result is valid until the next call.
func (f *inflater) inflate(data []byte, method string, size int) (raw []byte, err error) {
	f.out.Reset()
	switch method {
	case "gzip", "zlib":
		raw, err = f.deflated(data, size)
	case "zstd":
		raw, err = f.zstandard(data, size)
	default:
		return nil, fmt.Errorf("compression is %.40q; it must be gzip, zlib or zstd", method)
	}
	if len(raw) > size || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return nil, fmt.Errorf("%s data holds more than the %d bytes that its cells need", method, size)
	} else if err != nil {
		return nil, fmt.Errorf("%s data: %w", method, err)
	}
	return raw, nil
}

// deflated goes by the header, as Tiled does, so some tools mix up the names.
func (f *inflater) deflated(data []byte, size int) (_ []byte, err error) {
	var stream io.Reader
	in := bytes.NewReader(data)
	if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		stream, err = &f.gzip, f.gzip.Reset(in)
	} else if resetter, ok := f.zlib.(zlib.Resetter); ok {
		stream, err = f.zlib, resetter.Reset(in, nil)
	} else {
		f.zlib, err = zlib.NewReader(in)
		stream = f.zlib
	}
	if err != nil {
		return nil, err
	}
	const bestRatio = 1032 // of the deflate format
	f.out.Grow(int(min(int64(size), bestRatio*int64(len(data)))) + bytes.MinRead)
	_, err = f.out.ReadFrom(io.LimitReader(stream, int64(size)+1))
	return f.out.Bytes(), err
}

func (f *inflater) zstandard(data []byte, size int) (_ []byte, err error) {
	if f.zstd == nil {
		f.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
		if err != nil {
			return nil, err
		}
	}
	const bestRatio = 1 << 15 // four bytes can stand for a block of 128 KiB
	size = int(min(int64(size), bestRatio*int64(len(data))))
	f.out.Grow(size)
	return f.zstd.DecodeAll(data, f.out.AvailableBuffer()[:0:size])
}
