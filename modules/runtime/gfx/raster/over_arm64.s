//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Instructions that Go's assembler lacks. Operands are the numbers of vector
// registers, in Go's order.
#define UMULL(m, n, d)   WORD $(0x2e20c000 | m<<16 | n<<5 | d)
#define UMULL2(m, n, d)  WORD $(0x6e20c000 | m<<16 | n<<5 | d)
#define URSHR8(n, d)     WORD $(0x6f182400 | n<<5 | d)
#define RADDHN(m, n, d)  WORD $(0x2e204000 | m<<16 | n<<5 | d)
#define RADDHN2(m, n, d) WORD $(0x6e204000 | m<<16 | n<<5 | d)
#define UQADD(m, n, d)   WORD $(0x6e200c00 | m<<16 | n<<5 | d)

// OVER lays the four pixels of V0 over those of V1. V6 is all ones, and V7 is the
// shuffle that gives each channel its pixel's alpha.
#define OVER \
	VTBL V7.B16, [V0.B16], V2.B16 \
	VEOR V6.B16, V2.B16, V2.B16   \
	UMULL(2, 1, 3)                \
	UMULL2(2, 1, 4)               \
	URSHR8(3, 2)                  \
	URSHR8(4, 5)                  \
	RADDHN(2, 3, 1)               \
	RADDHN2(5, 4, 1)              \
	UQADD(0, 1, 1)

// func overNEON(b *block, stride int)
TEXT ·overNEON(SB), NOSPLIT, $0-16
	MOVD  b+0(FP), R0
	MOVD  stride+8(FP), R1
	MOVD  block_dst(R0), R2
	MOVD  block_src(R0), R3
	MOVHU block_srcStride(R0), R4
	MOVHU block_width(R0), R5
	MOVHU block_height(R0), R6
	VMOVI $0xff, V6.B16
	VMOVQ $0x0707070703030303, $0x0f0f0f0f0b0b0b0b, V7

row:
	MOVD R2, R7
	MOVD R3, R8
	LSR  $2, R5, R9
	CBZ  R9, two

four:
	VLD1.P 16(R8), [V0.B16]
	VLD1   (R7), [V1.B16]
	OVER
	VST1.P [V1.B16], 16(R7)
	SUB    $1, R9
	CBNZ   R9, four

two:
	TBZ     $1, R5, one
	FMOVD.P 8(R8), F0
	FMOVD   (R7), F1
	OVER
	FMOVD.P F1, 8(R7)

one:
	TBZ   $0, R5, next
	FMOVS (R8), F0
	FMOVS (R7), F1
	OVER
	FMOVS F1, (R7)

next:
	ADD  R1<<2, R2
	ADD  R4<<2, R3
	SUB  $1, R6
	CBNZ R6, row
	RET
