package sound

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"
)

// comments are the tags of an Ogg or FLAC file, by their names in capitals and
// without hyphens or underscores.
type comments map[string]string

// readComments takes what it can from a Vorbis comment block, apart from pictures
// and other long tags.
func readComments(block []byte) comments {
	const longest = 100
	field := func() []byte {
		if len(block) < 4 || int64(binary.LittleEndian.Uint32(block)) > int64(len(block)-4) {
			block = nil
			return nil
		}
		text := block[4:][:binary.LittleEndian.Uint32(block)]
		block = block[4+len(text):]
		return text
	}
	field()                            // the encoder's name
	block = block[min(len(block), 4):] // the number of tags
	tags, plain := comments{}, strings.NewReplacer("_", "", "-", "")
	for len(block) > 0 && len(tags) < 1000 {
		if tag := field(); len(tag) <= longest {
			name, value, _ := strings.Cut(string(tag), "=")
			tags[plain.Replace(strings.ToUpper(name))] = strings.TrimSpace(value)
		}
	}
	return tags
}

// loopPoints are in frames at the file's rate. An end of zero is the sound's end.
type loopPoints struct{ start, end int64 }

// loop reads the tags LOOPSTART, and LOOPLENGTH or LOOPEND.
func (c comments) loop(rate int) loopPoints {
	l := loopPoints{tagFrames(c["LOOPSTART"], rate), tagFrames(c["LOOPEND"], rate)}
	if length := tagFrames(c["LOOPLENGTH"], rate); length > 0 {
		l.end = l.start + length
	}
	return l
}

// tagFrames reads a number of frames, or a time such as 1:02.5. Anything else is zero.
func tagFrames(text string, rate int) int64 {
	total := 0.0
	for part := range strings.SplitSeq(text, ":") {
		n, err := strconv.ParseFloat(part, 64)
		if total = float64(60*total) + n; err != nil || !(n >= 0 && total < math.MaxUint32) {
			return 0
		}
	}
	if strings.ContainsAny(text, ":.") {
		total *= float64(rate)
	}
	return int64(math.Round(total))
}
