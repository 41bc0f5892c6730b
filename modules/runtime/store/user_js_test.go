package store_test

import (
	"io/fs"
	"syscall/js"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// standIn installs a getter for localStorage. Its storage follows the HTML
// standard: strings only, null for what is missing, and a setItem beyond the
// quota that throws and changes nothing.
func standIn(getter string) {
	js.Global().Call("eval", `{
		const items = new Map([["another script's", "x"]]);
		const storage = {
			get length() { return items.size },
			key: i => [...items.keys()][i] ?? null,
			getItem: key => items.get(key) ?? null,
			removeItem: key => { items.delete(key) },
			setItem: (key, value) => {
				if (value.length > 1000) throw new DOMException("over the quota", "QuotaExceededError");
				items.set(key, String(value));
			},
		};
		Object.defineProperty(globalThis, "localStorage", {configurable: true, get() { `+getter+` }});
	}`)
}

func TestTheBrowsersStoreKeepsTheContractApartFromOtherGames(t *testing.T) {
	standIn("return storage")
	for _, other := range []string{"fox/a", "fox2", "Fox"} {
		require.NoError(t, store.User(other).Save("a", []byte(other)))
	}
	keepsTheContract(t, store.User("fox"))
	data, _ := store.User("fox2").Load("a")
	assert.Equal(t, "fox2", string(data))
}

func TestAFullBrowserStoreSaysSoAndKeepsTheOldValue(t *testing.T) {
	standIn("return storage")
	s := store.User("fox")
	require.NoError(t, s.Save("a", []byte("old")))
	require.ErrorIs(t, s.Save("a", make([]byte, 1000)), store.ErrFull)
	data, _ := s.Load("a")
	assert.Equal(t, "old", string(data))
}

func TestAForbiddenBrowserStoreGivesErrors(t *testing.T) {
	for _, getter := range []string{`throw new DOMException("denied", "SecurityError")`, "return null", "return undefined"} {
		standIn(getter)
		s := store.User("fox")
		_, loading := s.Load("a")
		_, listing := s.List()
		for _, err := range []error{loading, listing, s.Save("a", nil), s.Delete("a")} {
			require.ErrorIs(t, err, fs.ErrPermission)
			require.ErrorContains(t, err, "browser's storage")
		}
	}
}
