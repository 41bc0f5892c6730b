package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math/bits"
	"slices"
)

const pageHeader = 27 // bytes; the last is the number of segments

// checkPages returns the pages of an Ogg file, without any tag after them, if
// they are one whole stream.
func checkPages(file []byte) ([]byte, error) {
	const lastPage = 4
	le := binary.LittleEndian
	for at, ended := 0, false; ; {
		rest := file[at:]
		isPage := bytes.HasPrefix(rest, []byte("OggS"))
		if len(rest) == 0 || ended && !isPage {
			return file[:at], nil
		}
		if !isPage || len(rest) < pageHeader || len(rest) < pageHeader+int(rest[pageHeader-1]) {
			return nil, fmt.Errorf("there is no whole page at byte %d", at)
		}
		size := pageHeader + int(rest[pageHeader-1])
		for _, n := range rest[pageHeader:size] {
			size += int(n)
		}
		switch {
		case size > len(rest):
			return nil, fmt.Errorf("the page at byte %d is cut short", at)
		case checksum(rest[:size]) != le.Uint32(rest[22:]):
			return nil, fmt.Errorf("the page at byte %d fails its checksum", at)
		case ended || !bytes.Equal(file[14:18], rest[14:18]):
			return nil, errors.New("the file holds several streams; it must hold one")
		}
		at, ended = at+size, rest[5]&lastPage != 0
	}
}

// checksum is Ogg's CRC, which is the IEEE one with every bit order reversed
// and no inversions. The field that holds it counts as zero.
func checksum(page []byte) uint32 {
	mirrored := make([]byte, len(page))
	for i, b := range page {
		mirrored[i] = bits.Reverse8(b)
	}
	clear(mirrored[22:26])
	return bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, mirrored))
}

// packets is a place in checked pages. A copy reads on from the same place.
type packets struct {
	rest, lacing []byte
	granule      int64 // the time, in frames, of the last packet that ends on the page
}

// next returns a packet, or false at the end.
func (p *packets) next() (packet []byte, ok bool) {
	const goesOn = 255
	for len(p.lacing)+len(p.rest) > 0 {
		if len(p.lacing) == 0 {
			body := pageHeader + int(p.rest[pageHeader-1])
			*p = packets{p.rest[body:], p.rest[pageHeader:body], int64(binary.LittleEndian.Uint64(p.rest[6:]))}
			continue
		}
		n := p.lacing[0]
		if packet == nil {
			packet = slices.Clip(p.rest[:n])
		} else {
			packet = append(packet, p.rest[:n]...)
		}
		if p.rest, p.lacing = p.rest[n:], p.lacing[1:]; n != goesOn {
			return packet, true
		}
	}
	return nil, false
}

// timed reports whether the granule belongs to the packet just read.
func (p *packets) timed() bool {
	return p.granule >= 0 && !slices.ContainsFunc(p.lacing, func(n byte) bool { return n < 255 })
}
