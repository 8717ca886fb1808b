//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// QUOTIENT sets Q to the larger of A and B over the smaller, or to 0 if that is not whole.
// Numbers below 2^24 are exact as floats, so a whole quotient of two of them is exact too.
// Multiplying back tells it from a rounded one, and from a division by 0.
#define QUOTIENT(A, B, Q) \
	VPMAXUD   A, B, Y8    \
	VPMINUD   A, B, Y9    \
	VCVTDQ2PS Y8, Y10     \
	VCVTDQ2PS Y9, Q       \
	VDIVPS    Q, Y10, Q   \
	VCVTPS2DQ Q, Q        \
	VPMULLD   Q, Y9, Y9   \
	VPCMPEQD  Y8, Y9, Y9  \
	VPAND     Y9, Q, Q

// DIFFERENCE sets D to the larger of A and B less the smaller.
#define DIFFERENCE(A, B, D) \
	VPSUBD A, B, D \
	VPABSD D, D

// APPEND writes at DI the lanes of V that are from 1 to the limit. Y14 has the limit
// less 1, and Y15 has −1, so that a 0 wraps around and is too large.
#define APPEND(V) \
	VPADDD    Y15, V, Y8                      \
	VPMINUD   Y14, Y8, Y9                     \
	VPCMPEQD  Y8, Y9, Y9                      \
	VMOVMSKPS Y9, AX                          \
	VPMOVZXBD tables_setLanes(DX)(AX*8), Y8   \
	VPERMD    V, Y8, Y8                       \
	VMOVDQU   Y8, (DI)                        \
	POPCNTL   AX, AX                          \
	LEAQ      (DI)(AX*4), DI

// Read from its first, second or third byte, this turns the three leaves round.
DATA turns<>+0(SB)/8, $0x0100020100020100
DATA turns<>+8(SB)/8, $0x0002
GLOBL turns<>(SB), RODATA|NOPTR, $16

// func addTripleAVX2(t *tables, number uint8, a, b, c, limit uint32)
TEXT ·addTripleAVX2(SB), NOSPLIT, $160-28
	MOVQ         t+0(FP), DX
	MOVL         a+12(FP), AX
	MOVL         b+16(FP), BX
	MOVL         c+20(FP), CX
	VMOVD        AX, X3
	VPINSRD      $1, BX, X3, X3
	VPINSRD      $2, CX, X3, X3
	MOVL         limit+24(FP), AX
	DECL         AX
	VMOVD        AX, X14
	VPBROADCASTD X14, Y14
	VPCMPEQD     Y15, Y15, Y15
	VPXOR        Y13, Y13, Y13
	MOVQ         SP, DI

	// Lane i pairs two of the leaves, in Y0 and Y1, and has the third in Y2.
	VPMOVZXBD turns<>+0(SB), Y0
	VPMOVZXBD turns<>+1(SB), Y1
	VPMOVZXBD turns<>+2(SB), Y2
	VPERMD    Y3, Y0, Y0
	VPERMD    Y3, Y1, Y1
	VPERMD    Y3, Y2, Y2
	VPADDD    Y0, Y1, Y3 // the sums
	VPMULLD   Y0, Y1, Y4 // the products
	DIFFERENCE(Y0, Y1, Y5)
	QUOTIENT(Y0, Y1, Y6)

	// The three leaves in one chain.
	DIFFERENCE(Y3, Y2, Y0)
	QUOTIENT(Y4, Y2, Y1)
	VPBLENDD $0x38, Y1, Y0, Y0
	VPADDD   Y3, Y2, Y1
	VPBLENDD $0x40, Y1, Y0, Y0
	VPMULLD  Y4, Y2, Y1
	VPBLENDD $0x80, Y1, Y0, Y0
	APPEND(Y0)

	// Three sums and three differences, times and over the third leaf.
	VPBLENDD $0x38, Y5, Y3, Y3
	VPBLENDD $0xc0, Y13, Y3, Y3
	VPMULLD  Y3, Y2, Y0
	APPEND(Y0)
	QUOTIENT(Y3, Y2, Y0)
	APPEND(Y0)

	// Three products and three quotients, plus and less the third leaf.
	VPBLENDD $0x38, Y6, Y4, Y4
	VPBLENDD $0xc0, Y13, Y4, Y4
	VPCMPEQD Y13, Y4, Y5
	VPANDN   Y2, Y5, Y2 // so that a quotient that was not whole stays 0
	VPADDD   Y4, Y2, Y0
	APPEND(Y0)
	DIFFERENCE(Y4, Y2, Y0)
	APPEND(Y0)
	VZEROUPPER

	// The rest is tables.add, for each value from SI up to DI.
	MOVQ    SP, SI
	MOVBLZX number+8(FP), CX
	MOVBLZX tables_lengths(DX)(CX*1), R9
	IMUL3Q  $(8*const_maxValues), CX, R8
	LEAQ    tables_values(DX)(R8*1), R8
	XORL    R10, R10
	BTSQ    CX, R10
	XORL    R11, R11
	CMPQ    SI, DI
	JEQ     done

add:
	MOVL    (SI), AX
	MOVL    AX, (R8)(R9*4)
	MOVL    AX, BX
	ANDL    $(const_ownSlots-1), BX
	ORL     $const_ownSlots, BX
	MOVQ    R10, R12
	CMPL    AX, $const_ownSlots
	CMOVLCS AX, BX
	CMOVQCC R11, R12 // the bit of a shared slot does not show a repeat
	MOVQ    tables_filter(DX)(BX*8), AX
	ANDQ    AX, R12
	ORQ     R10, AX
	MOVQ    AX, tables_filter(DX)(BX*8)
	CMPQ    R12, $1
	ADCQ    $0, R9
	ADDQ    $4, SI
	CMPQ    SI, DI
	JNE     add

done:
	MOVB R9, tables_lengths(DX)(CX*1)
	RET
