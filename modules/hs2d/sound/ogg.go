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

func parseOgg(file []byte) (*track, error) {
	var (
		parse         func(packets) (*track, error)
		serial, sound []byte // of the first stream of sound: the rest are covers and video
	)
	err := eachPage(file, func(page []byte) {
		if parse == nil {
			parse, serial = oggCodec(page[pageHeader+int(page[pageHeader-1]):]), page[14:18]
		}
		if parse != nil && bytes.Equal(page[14:18], serial) {
			sound = append(sound, page...)
		}
	})
	if err != nil {
		return nil, err
	}
	if parse == nil {
		return nil, errors.New("there is no stream of Vorbis, Opus or FLAC in the file")
	}
	return parse(packets{rest: sound})
}

// oggCodec returns the parser of the stream that begins with a packet, or nil.
func oggCodec(first []byte) func(packets) (*track, error) {
	switch {
	case bytes.HasPrefix(first, []byte("\x01vorbis")):
		return parseVorbis
	case bytes.HasPrefix(first, []byte("OpusHead")):
		return parseOpus
	case bytes.HasPrefix(first, []byte("\x7fFLAC")):
		return parseOggFLAC
	}
	return nil
}

// eachPage checks and visits the pages of an Ogg file, up to any tag after them.
func eachPage(file []byte, visit func(page []byte)) error {
	const firstPage, lastPage = 2, 4
	for at, begun, ended := 0, false, false; ; {
		rest := file[at:]
		isPage := bytes.HasPrefix(rest, []byte("OggS"))
		if len(rest) == 0 || ended && !isPage {
			return nil
		}
		if !isPage || len(rest) < pageHeader || len(rest) < pageHeader+int(rest[pageHeader-1]) {
			return fmt.Errorf("there is no whole page at byte %d", at)
		}
		size := pageHeader + int(rest[pageHeader-1])
		for _, n := range rest[pageHeader:size] {
			size += int(n)
		}
		switch {
		case size > len(rest):
			return fmt.Errorf("the page at byte %d is cut short", at)
		case checksum(rest[:size]) != binary.LittleEndian.Uint32(rest[22:]):
			return fmt.Errorf("the page at byte %d fails its checksum", at)
		case begun && rest[5]&firstPage != 0:
			return errors.New("the file chains several streams, one after another; it must hold one")
		}
		visit(rest[:size])
		at, begun, ended = at+size, rest[5]&firstPage == 0, rest[5]&lastPage != 0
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
