package pool

import (
	"syscall"
	"unsafe"
)

// preferHugePages asks the kernel for huge pages wherever a whole one fits in a slice's
// capacity. A pass over a large pool otherwise spends much of its time on the page tables.
func preferHugePages[E any](s []E) {
	const page = 2 << 20
	memory, size := unsafe.Pointer(unsafe.SliceData(s)), uintptr(cap(s))*unsafe.Sizeof(s[0])
	if skip := -uintptr(memory) % page; size >= skip+page {
		pages := unsafe.Slice((*byte)(unsafe.Add(memory, skip)), (size-skip)/page*page)
		_ = syscall.Madvise(pages, syscall.MADV_HUGEPAGE) // a kernel without them refuses, and nothing changes
	}
}
