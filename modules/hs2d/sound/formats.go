package sound

import (
	"bytes"
	"errors"
	"fmt"
)

func identify(data []byte) (t *track, err error) {
	var format string
	data = skipID3(data)
	switch magic := string(data[:min(len(data), 4)]); {
	case magic == "":
		return nil, errors.New("the file is empty")
	case magic == "RIFF" || magic == "RF64" || magic == "BW64":
		format = "WAV"
		t, err = parseWAV(data)
	case magic == "OggS":
		format = "Ogg"
		t, err = parseOgg(data)
	case magic == "fLaC":
		format = "FLAC"
		t, err = parseFLAC(data)
	case isMP3(data):
		format = "MP3"
		t, err = parseMP3(data)
	default:
		return nil, errors.New("the format is unknown; WAV, FLAC, Ogg Vorbis, Opus and MP3 are known")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", format, err)
	}
	return t, nil
}

// skipID3 returns what follows any ID3v2 tags and padding at the start of a file.
func skipID3(data []byte) []byte {
	const header, hasFooter = 10, 0x10
	for len(data) >= header && string(data[:3]) == "ID3" {
		size := 0
		for _, b := range data[6:header] {
			size = size<<7 | int(b&0x7f)
		}
		if data[5]&hasFooter != 0 {
			size += header
		}
		data = data[min(header+size, len(data)):]
	}
	return bytes.TrimLeft(data, "\x00")
}
