package store

import "syscall"

// noRoom has ERROR_HANDLE_DISK_FULL, ERROR_DISK_FULL and ERROR_DISK_QUOTA_EXCEEDED,
// which package syscall does not name. It is never written.
var noRoom = [...]error{syscall.Errno(39), syscall.Errno(112), syscall.Errno(1295)}
