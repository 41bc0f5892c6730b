package hs2d

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

func TestForVersion1OnlyARealPoolsNumberIsAHandle(t *testing.T) {
	const firstHandle = 1 << 24
	unused := 0
	for identity := range pool.Handle(1 << 12) {
		v := identity << 52
		v += firstHandle - v.Anonymous()
		require.Equal(t, pool.Handle(firstHandle), v.Anonymous())
		got, want := Hasher{version1: true}, Hasher{}
		got.Uint64(uint64(v))
		if v.Plausible() {
			want.word(firstHandle)
		} else {
			want.word(uint64(v))
			unused++
		}
		require.Equal(t, want.Sum(), got.Sum())
	}
	assert.Positive(t, unused)
}
