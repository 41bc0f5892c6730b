package vorbis

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math/bits"
	"slices"
)

// maxPackets is over three hours of the shortest blocks in common use.
const maxPackets = 1 << 22

// packet is one unit of the stream. The last to end on a page carries the
// page's granule, the number of frames up to there; the others have -1.
type packet struct {
	data    []byte
	granule int64
}

// unpack returns the packets of an Ogg file that holds one logical stream.
func unpack(file []byte) (packets []packet, err error) {
	const headerSize, lastPage = 27, 4
	var partial, serial []byte
	for rest, ended := file, false; len(rest) > 0; {
		at, isPage := len(file)-len(rest), bytes.HasPrefix(rest, []byte("OggS"))
		if ended && !isPage { // a tag
			break
		}
		if !isPage || len(rest) < headerSize || len(rest) < headerSize+int(rest[26]) {
			return nil, fmt.Errorf("there is no whole page at byte %d", at)
		}
		lacing := rest[headerSize : headerSize+int(rest[26])]
		size := headerSize + len(lacing)
		for _, n := range lacing {
			size += int(n)
		}
		if size > len(rest) {
			return nil, fmt.Errorf("the page at byte %d is cut short", at)
		}
		page := rest[:size]
		if checksum(page) != binary.LittleEndian.Uint32(page[22:]) {
			return nil, fmt.Errorf("the page at byte %d fails its checksum", at)
		}
		if ended || serial != nil && !bytes.Equal(serial, page[14:18]) {
			return nil, errors.New("the file holds several streams; it must hold one")
		}
		body, before := page[headerSize+len(lacing):], len(packets)
		for _, n := range lacing {
			if partial == nil {
				partial = slices.Clip(body[:n])
			} else {
				partial = append(partial, body[:n]...)
			}
			if body = body[n:]; n < 255 {
				packets, partial = append(packets, packet{partial, -1}), nil
			}
		}
		if len(packets) > maxPackets {
			return nil, fmt.Errorf("the file has more than the limit of %d packets", maxPackets)
		}
		if len(packets) > before {
			packets[len(packets)-1].granule = int64(binary.LittleEndian.Uint64(page[6:]))
		}
		rest, serial, ended = rest[size:], page[14:18], page[5]&lastPage != 0
	}
	return packets, nil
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

// bitReader reads a packet from the lowest bit up. Past the end it gives zeros.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) bit() int {
	r.at++
	if i := (r.at - 1) >> 3; i < len(r.data) {
		return int(r.data[i]>>((r.at-1)&7)) & 1
	}
	return 0
}

func (r *bitReader) flag() bool { return r.bit() == 1 }

func (r *bitReader) int(width int) (v int) {
	for i := range width {
		v |= r.bit() << i
	}
	return v
}

// index reads a number that must be below limit.
func (r *bitReader) index(width, limit int, of string) int {
	i := r.int(width)
	require(i < limit, "it names a missing "+of)
	return i
}

// overrun reports whether more has been read than there was.
func (r *bitReader) overrun() bool { return r.at > 8*len(r.data) }

// widthOf returns the number of bits that v needs.
func widthOf(v int) int { return bits.Len(uint(v)) }
