package keep_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/examples/internal/keep"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// unreadable can be written and not read.
type unreadable struct{ store.Memory }

func (unreadable) Load(string) ([]byte, error) { return nil, fs.ErrPermission }

func TestANumberThatCouldNotBeReadIsNotWrittenOver(t *testing.T) {
	saves := store.Memory{"best": []byte("900\r\n")}
	var best keep.Number
	assert.Equal(t, 1, best.Load(unreadable{saves}, "best", 1))
	best.Save(20)
	assert.Equal(t, 900, best.Load(saves, "best", 1))
	best.Save(1000)
	assert.Equal(t, "1000", string(saves["best"]))
}
