//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define BASE Z16
#define A Z17
#define RATIO Z18

// EIGHT_LIMBS applies the step to the limbs in x, and leaves their quotients in q.
// The last lane of below is what the limb under them passes up.
#define EIGHT_LIMBS(x, below, q) \
	VPSRLQ      $10, x, Z10;       \
	VPXORQ      q, q, q;           \
	VPMADD52HUQ RATIO, Z10, q;     \
	VPMULLQ     A, x, x;           \
	VPMULLQ     BASE, q, Z10;      \
	VALIGNQ     $7, below, q, Z11; \
	VPADDQ      Z11, x, x;         \
	VPSUBQ      Z10, x, x

// LEAF adds what is in Z8.
#define LEAF(x0, x1, x2, x3) \
	EIGHT_LIMBS(x0, Z8, Z9); \
	EIGHT_LIMBS(x1, Z9, Z8); \
	EIGHT_LIMBS(x2, Z8, Z9); \
	EIGHT_LIMBS(x3, Z9, Z8)

#define LOAD(from, x0, x1, x2, x3) \
	VMOVDQU64 (from), x0;    \
	VMOVDQU64 64(from), x1;  \
	VMOVDQU64 128(from), x2; \
	VMOVDQU64 192(from), x3

#define STORE(x0, x1, x2, x3, to) \
	VMOVDQU64 x0, (to);    \
	VMOVDQU64 x1, 64(to);  \
	VMOVDQU64 x2, 128(to); \
	VMOVDQU64 x3, 192(to)

// func applyIFMA(scale, sum *[leafLimbs]uint64, base uint64, steps []vectorStep)
TEXT ·applyIFMA(SB), NOSPLIT, $0-48
	MOVQ         scale+0(FP), DI
	MOVQ         sum+8(FP), BX
	MOVQ         base+16(FP), AX
	MOVQ         steps_base+24(FP), SI
	MOVQ         steps_len+32(FP), CX
	VPBROADCASTQ AX, BASE
	LOAD(DI, Z0, Z1, Z2, Z3)
	LOAD(BX, Z4, Z5, Z6, Z7)
	JMP          test

step:
	VPBROADCASTQ vectorStep_a(SI), A
	VPBROADCASTQ vectorStep_ratio(SI), RATIO
	VPXORQ       Z8, Z8, Z8
	LEAF(Z0, Z1, Z2, Z3)
	VPBROADCASTQ vectorStep_b(SI), Z8
	LEAF(Z4, Z5, Z6, Z7)
	ADDQ         $vectorStep__size, SI

test:
	SUBQ $1, CX
	JAE  step
	STORE(Z0, Z1, Z2, Z3, DI)
	STORE(Z4, Z5, Z6, Z7, BX)
	VZEROUPPER
	RET

// AVX2 multiplies only the low halves of words, so each factor has its high half in the next register.
#define HALVES(low, high) \
	VPBROADCASTQ X0, low; \
	VPSRLQ       $32, low, high

// LOW_WORD multiplies x by y, modulo 2^64. It overwrites xHigh and Y3.
#define LOW_WORD(x, xHigh, y, yHigh) \
	VPMULUDQ y, xHigh, xHigh;   \
	VPMULUDQ yHigh, x, Y3;      \
	VPMULUDQ y, x, x;           \
	VPADDQ   Y3, xHigh, xHigh;  \
	VPSLLQ   $32, xHigh, xHigh; \
	VPADDQ   xHigh, x, x

// FOUR_LIMBS applies the step to the limbs at x. The first lane of below is what the limb under them passes up, and
// is replaced for the next four. Y10 and Y11 hold the base, Y12 and Y13 the step's a, and Y14 and Y15 its ratio times
// 2^12. Leaving out the product of the low halves then costs the quotient less than 2^−9. As the base is at least
// 10^18, the two products of a low half and a high half add up to less than 0.71·2^64.
#define FOUR_LIMBS(x, below) \
	VMOVDQU  x, Y0;             \
	VPSRLQ   $32, Y0, Y1;       \
	VPMULUDQ Y15, Y0, Y2;       \
	VPMULUDQ Y14, Y1, Y3;       \
	VPADDQ   Y3, Y2, Y2;        \
	VPSRLQ   $32, Y2, Y2;       \
	VPMULUDQ Y15, Y1, Y3;       \
	VPADDQ   Y3, Y2, Y2;        \
	VPSRLQ   $10, Y2, Y2;       \
	LOW_WORD(Y0, Y1, Y12, Y13); \
	VPERMQ   $0x93, Y2, Y4;     \
	VPSRLQ   $32, Y2, Y1;       \
	LOW_WORD(Y2, Y1, Y10, Y11); \
	VPBLENDD $3, below, Y4, Y3; \
	VMOVDQA  Y4, below;         \
	VPADDQ   Y3, Y0, Y0;        \
	VPSUBQ   Y2, Y0, Y0;        \
	VMOVDQU  Y0, x

// func applyAVX2(scale, sum *[leafLimbs]uint64, base uint64, steps []vectorStep)
TEXT ·applyAVX2(SB), NOSPLIT, $0-48
	MOVQ  scale+0(FP), DI
	MOVQ  sum+8(FP), BX
	VMOVQ base+16(FP), X0
	MOVQ  steps_base+24(FP), SI
	MOVQ  steps_len+32(FP), CX
	HALVES(Y10, Y11)
	JMP   test

step:
	VMOVQ  vectorStep_a(SI), X0
	HALVES(Y12, Y13)
	VMOVQ  vectorStep_ratio(SI), X0
	VPSLLQ $12, X0, X0
	HALVES(Y14, Y15)
	VPXOR  Y8, Y8, Y8
	VMOVQ  vectorStep_b(SI), X9
	XORL   AX, AX

limbs:
	FOUR_LIMBS((DI)(AX*8), Y8)
	FOUR_LIMBS((BX)(AX*8), Y9)
	ADDQ $4, AX
	CMPQ AX, vectorStep_limbs(SI)
	JB   limbs
	ADDQ $vectorStep__size, SI

test:
	SUBQ $1, CX
	JAE  step
	VZEROUPPER
	RET
