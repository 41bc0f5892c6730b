package snapshot_test

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestMemoryThatCannotBeReadIsAnError(t *testing.T) {
	mapped, err := syscall.Mmap(-1, 0, 1<<16, syscall.PROT_READ, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	require.NoError(t, err)
	s := saved(t, &mapped)
	require.NoError(t, s.Restore(), "what has not changed is not written")
	require.NoError(t, syscall.Mprotect(mapped, syscall.PROT_NONE))
	require.ErrorContains(t, s.Save(), "some uint8 has been unmapped")
	require.NoError(t, syscall.Munmap(mapped))
}
