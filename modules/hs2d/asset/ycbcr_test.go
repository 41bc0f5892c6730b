package asset_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	_ "golang.org/x/image/webp"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
)

// Each PNG is its file as libjpeg-turbo 2.1.5 or libwebp 1.2.4 decodes it.
func TestLossyPicturesHaveTheColorsThatOtherProgramsShow(t *testing.T) {
	for _, name := range []string{"420.jpg", "422.jpg", "444.jpg", "opaque.webp", "alpha.webp"} {
		l := asset.NewLoader(os.DirFS("testdata"))
		got, want := l.Image(name), l.Image(name+".png")
		require.NoError(t, l.Err())
		require.Equal(t, want.Bounds(), got.Bounds(), name)
		worst := 0
		for i, level := range want.Pixels().Pix {
			d := int(level) - int(got.Pixels().Pix[i])
			worst = max(worst, d, -d)
		}
		assert.LessOrEqual(t, worst, 3, name)
	}
}
