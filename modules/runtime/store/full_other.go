//go:build !windows

package store

import "syscall"

// noRoom has the errors of a full disk, a spent quota and a limit on a file's
// size. It is never written.
var noRoom = [...]error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
