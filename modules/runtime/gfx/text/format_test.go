package text

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"reflect"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func TestAnyFormatGivesWhatFmtDoes(t *testing.T) {
	type name string
	values := []any{
		0, 3, -7, 1234567, uint8(200), uint64(math.MaxUint64), int64(math.MinInt64), 'é', true, nil,
		0.0, -0.04, 2.5, 1e21, 1e20, 123456789.0, 1e-5, float32(1.1), math.Inf(1), math.Inf(-1), math.NaN(), 1 + 2i,
		"", "héllo\n", name("bob"), []byte("ab"), time.Second, time.March, syscall.EINVAL, geom.V(1, 2), []int{1, 2}, struct{ a, b int }{1, 2},
	}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for range 60000 {
		format, given := "", []any{}
		for range 1 + random.IntN(2) {
			format += pick("%", "a %") + pick("", "", "-", "+", "0", " ", "#") + pick("", "", "", "0", "+", "-") +
				pick("", "", "", "1", "9", "*", "[2]*", "[1]", "[1]5") + pick("", "", "", "", ".", ".0", ".3", ".*", ".[1]*") +
				pick("", "", "", "", "[1]", "[2]", "[9]") + pick("d", "d", "s", "v", "v", "f", "g", "e", "x", "X", "b", "o", "c", "q", "t", "U", "T", "%", "")
			given = append(given, values[random.IntN(len(values))])
		}
		if random.IntN(4) == 0 {
			given = append([]any{random.IntN(12) - 4}, given...)
		}
		require.Equal(t, fmt.Sprintf(format, given...), string(Appendf(nil, format, given...)), "%q of %#v", format, given)
	}
}

type hero struct{ name string }

func (h *hero) String() string { return "Sir " + h.name }

type loopError struct{ next error }

func (*loopError) Error() string { return "loop" }

func TestErrorsAndPointersShowAsInFmt(t *testing.T) {
	_, missing := os.Open("no such file")
	_, figure := strconv.Atoi("x")
	for _, value := range []any{
		errors.New("no"), missing, fmt.Errorf("saving: %w", missing), errors.Join(figure, missing), []error{figure, nil},
		&hero{"Al"}, (*hero)(nil), &geom.Vec{X: 1}, big.NewInt(-1 << 62), time.Unix(1e9, 0), []any{1, "a"},
	} {
		for _, format := range []string{"%v", "%-40s|", "%q", "%+v"} {
			assert.Equal(t, fmt.Sprintf(format, value), string(Appendf(nil, format, value)))
		}
	}
	assert.Equal(t, "[[/] went wrong", string(AppendMarkupf(nil, "%v", errors.New("[/] went wrong"))))
}

func TestAValueThatCannotBeCopiedShowsItsType(t *testing.T) {
	loop := new(loopError)
	loop.next = loop
	for _, value := range []any{loop, reflect.TypeFor[int](), &struct{ lock sync.Mutex }{}, struct{ h *hero }{new(hero)}, map[int]int{}} {
		assert.Equal(t, fmt.Sprintf("%%!v(%T)", value), string(Appendf(nil, "%v", value)))
	}
}

func TestATextLooksTheSameWithAndWithoutLayout(t *testing.T) {
	kerned, err := Parse(goregular.TTF, 15)
	require.NoError(t, err)
	for _, f := range []*Font{Default(), kerned} {
		for _, style := range []Style{{}, {VAlign: Middle, Scale: 2, Shadow: 0xff0000ff}, {VAlign: Bottom, LineGap: 3, Outline: 0x00ff00ff}} {
			var pictures [2][]byte
			for i := range pictures {
				screen, err := raster.New(200, 60)
				require.NoError(t, err)
				style.Limit = 100 * i
				require.Equal(t, i == 1, f.needsLayout("AV", &style))
				f.Draw(screen, "AVA To [x] ~1", geom.V(3.4, 30), style)
				pictures[i] = screen.RGBA().Pix
			}
			assert.Contains(t, pictures[0], byte(0xff))
			assert.Equal(t, pictures[1], pictures[0])
		}
	}
}

func TestValuesAreNotMarkup(t *testing.T) {
	assert.Equal(t, "[#f00] [[/] 1", string(appendFormat(nil, "[#f00]%4s %d", []any{"[/]", 1}, true)))
	assert.Equal(t, "[[/] U+0001", string(appendFormat(nil, "%s %U", []any{"[/]", 1}, true)))
}

func TestDrawfAllocatesNothingForAnyCommonVerb(t *testing.T) {
	screen, err := raster.New(8, 8)
	require.NoError(t, err)
	f := Default()
	assert.Zero(t, alloctest.Count(func() {
		for i := 1000; i < 1020; i++ {
			var buf [4]byte
			f.Drawf(screen, geom.Vec{}, Style{Markup: true}, "%[2]s has %[1]d", i, string(append(buf[:0], "[al"...)))
			f.Drawf(screen, geom.Vec{}, Style{}, "%-*d|%+.2f %#x %v %v %c %q %t %s 100%%",
				i%9, i, float64(i)/7, i, float32(i), time.Month(1+i%12), 'a'+i%9, "é", i > 1010, buf[:])
		}
	}))
	assert.Equal(t, "al has 3", string(appendFormat(nil, "%[2]s has %[1]d", []any{3, "al"}, false)))
}
