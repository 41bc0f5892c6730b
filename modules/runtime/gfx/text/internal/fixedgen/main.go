// Command fixedgen writes fixed.bin, the glyphs of the default font.
//
// They are those of X11's misc-fixed 7×13, which is in the public domain, in the
// conversion by Plan 9 Port that golang.org/x/image carries as test data.
package main

import (
	"context"
	"encoding/binary"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/plan9font"
	"golang.org/x/image/math/fixed"
)

const width, height, ascent = 7, 13, 11

// wanted returns the first and last rune of each range to take.
func wanted() [][2]rune {
	return [][2]rune{
		{0x0020, 0x024f},                   // Latin
		{0x02b9, 0x02dd}, {0x0300, 0x0328}, // accents
		{0x0370, 0x04ff},                   // Greek and Cyrillic
		{0x1e00, 0x1eff},                   // more Latin, with Vietnamese
		{0x2010, 0x2044}, {0x20a0, 0x20bf}, // punctuation and currencies
		{'№', '№'}, {'™', '™'}, {'←', '↙'}, {'↵', '↵'},
		{'−', '−'}, {'√', '√'}, {'∞', '∞'}, {'≈', '≈'}, {'≠', '≥'},
		{'█', '█'}, {'■', '●'}, {'★', '☆'}, {'☐', '☒'}, {'☺', '☼'}, {'♠', '♯'}, {'✓', '✘'},
		{unicode.ReplacementChar, unicode.ReplacementChar},
	}
}

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	module, err := exec.CommandContext(context.Background(), "go", "list", "-m", "-f={{.Dir}}", "golang.org/x/image").Output()
	if err != nil {
		return fmt.Errorf("finding golang.org/x/image: %w", err)
	}
	read := func(name string) ([]byte, error) {
		return os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "font", "testdata", "fixed", name))
	}
	index, err := read("unicode.7x13.font")
	if err != nil {
		return err
	}
	face, err := plan9font.ParseFont(index, read)
	if err != nil {
		return err
	}
	var data []byte
	run, next := 0, rune(0) // where the latest run's header is, and the rune that would continue it
	for _, span := range wanted() {
		for r := span[0]; r <= span[1]; r++ {
			rows, inked := rowsOf(face, r)
			if r != ' ' && (!inked || !unicode.IsPrint(r)) {
				continue
			}
			if r != next || data[run+2] == 0xff {
				run, data = len(data), append(binary.BigEndian.AppendUint16(data, uint16(r)), 0)
			}
			data[run+2]++
			data, next = append(data, rows[:]...), r+1
		}
	}
	return os.WriteFile("fixed.bin", data, 0o644)
}

// rowsOf returns a glyph's rows from the top, with the leftmost pixel in the highest bit.
func rowsOf(face font.Face, r rune) (rows [height]byte, inked bool) {
	area, mask, at, _, ok := face.Glyph(fixed.P(0, ascent), r)
	if !ok {
		return rows, false
	}
	for y := max(0, area.Min.Y); y < min(height, area.Max.Y); y++ {
		for x := max(0, area.Min.X); x < min(width, area.Max.X); x++ {
			if _, _, _, alpha := mask.At(at.X+x-area.Min.X, at.Y+y-area.Min.Y).RGBA(); alpha != 0 {
				rows[y] |= 0x80 >> x
			}
		}
	}
	return rows, rows != [height]byte{}
}
