package asset_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
)

// lettered returns a JPEG whose blocks of grey stand for "abc/def", after some segments.
func lettered(t *testing.T, segments ...[]byte) []byte {
	t.Helper()
	img := image.NewGray(image.Rect(0, 0, 24, 16))
	for i := range img.Pix {
		img.Pix[i] = uint8(20 + 40*(i%24/8+i/24/8*3))
	}
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, img, nil))
	out := slices.Clone(file.Bytes()[:2])
	for _, s := range segments {
		out = append(binary.BigEndian.AppendUint16(append(out, 0xff, 0xe1), uint16(len(s)+2)), s...)
	}
	return append(out, file.Bytes()[2:]...)
}

func letters(t *testing.T, file []byte) string {
	t.Helper()
	img, err := asset.DecodeBytes(file)
	require.NoError(t, err)
	rows := make([]string, img.Bounds().Dy()/8)
	for y := range rows {
		for x := range img.Bounds().Dx() / 8 {
			grey, _, _, _ := img.At(8*x+4, 8*y+4).RGBA()
			rows[y] += string(rune('a' + grey>>8/40))
		}
	}
	return strings.Join(rows, "/")
}

// exif returns a segment with the image's width and then its orientation.
func exif(mark string, order binary.AppendByteOrder, orientation uint16) []byte {
	b := order.AppendUint16(order.AppendUint32(order.AppendUint16([]byte("Exif\x00\x00"+mark), 42), 8), 2)
	for _, entry := range [][2]uint16{{0x100, 3}, {0x112, orientation}} {
		b = order.AppendUint32(order.AppendUint16(order.AppendUint16(b, entry[0]), 3), 1)
		b = order.AppendUint16(order.AppendUint16(b, entry[1]), 0)
	}
	return b
}

func TestAJPEGIsTurnedUpright(t *testing.T) {
	for orientation, want := range []string{
		"abc/def", "abc/def", "cba/fed", "fed/cba", "def/abc", "ad/be/cf", "da/eb/fc", "fc/eb/da", "cf/be/ad", "abc/def",
	} {
		assert.Equal(t, want, letters(t, lettered(t, exif("II", binary.LittleEndian, uint16(orientation)))), orientation)
		assert.Equal(t, want, letters(t, lettered(t, []byte("other"), exif("MM", binary.BigEndian, uint16(orientation)))), orientation)
	}
}

func TestACutEXIFSegmentLeavesAJPEGAsStored(t *testing.T) {
	whole := exif("MM", binary.BigEndian, 6)
	for n := range len(whole) - 2 {
		assert.Equal(t, "abc/def", letters(t, lettered(t, whole[:n])), n)
	}
	stored, err := asset.DecodeAsStored(lettered(t, whole))
	require.NoError(t, err)
	assert.Equal(t, image.Pt(24, 16), stored.Bounds().Size())
}
