//go:build !purego

// The arithmetic and its bounds are explained in ifma_amd64.go.

#include "go_asm.h"
#include "textflag.h"

#define P Z31
#define MINUS_P Z30
#define TWICE_P Z29
#define FOUR_P Z28
#define ONE Z27
#define EIGHT Z26

// The twiddles of a node and of its two children, plain and as they are stored.
#define W Z25
#define WQ Z24
#define U Z23
#define UQ Z22
#define V Z21
#define VQ Z20

// Lane numbers for permuting, or a mask.
#define FIRST Z19
#define SECOND Z18
#define THIRD Z17
#define FOURTH Z16
#define LOW52 Z16

// LANES loads eight lane numbers, the first in the lowest byte.
#define LANES(bytes, z) \
	MOVQ      $bytes, R11; \
	VMOVQ     R11, X0;     \
	VPMOVZXBQ X0, z

#define SPLAT(value, z) \
	MOVQ         $value, R11; \
	VPBROADCASTQ R11, z

#define ZERO(z) VPXORQ z, z, z

// MODULUS loads the constants of the modulus that AX points to.
#define MODULUS \
	VPBROADCASTQ modulus_p(AX), P;         \
	ZERO(Z0);                              \
	VPSUBQ       P, Z0, MINUS_P;           \
	VPADDQ       P, P, TWICE_P;            \
	VPADDQ       TWICE_P, TWICE_P, FOUR_P; \
	SPLAT(1, ONE);                         \
	SPLAT(8, EIGHT)

// PLAIN sets w to the constant that is stored as wq.
#define PLAIN(wq, w) \
	VMOVDQA64   ONE, w; \
	VPMADD52HUQ P, wq, w

#define CONSTANT(from, w, wq) \
	VPBROADCASTQ from, wq; \
	PLAIN(wq, w)

#define PLAIN_TWIDDLES PLAIN(WQ, W); PLAIN(UQ, U); PLAIN(VQ, V)

// ADD_PRODUCT adds x·w to sum. Like those below, it overwrites Z15.
#define ADD_PRODUCT(x, w, wq, sum) \
	ZERO(Z15);              \
	VPMADD52HUQ wq, x, Z15; \
	VPMADD52LUQ w, x, sum;  \
	VPMADD52LUQ MINUS_P, Z15, sum

#define PRODUCT(x, w, wq, product) \
	ZERO(product); \
	ADD_PRODUCT(x, w, wq, product)

#define REDUCE(x) \
	ZERO(Z15);                 \
	VPMADD52HUQ EIGHT, x, Z15; \
	VPMADD52LUQ MINUS_P, Z15, x

// LEAST takes a value below 2p to the plain integer below p.
#define LEAST(x) \
	VPANDQ  LOW52, x, x; \
	VPSUBQ  P, x, Z15;   \
	VPMINUQ Z15, x, x

// SPLIT takes a and b to a + w·b and a − w·b + 2p.
#define SPLIT(a, b, w, wq) \
	VPADDQ TWICE_P, a, Z14;   \
	VPADDQ a, Z14, Z14;       \
	ADD_PRODUCT(b, w, wq, a); \
	VPSUBQ a, Z14, b

// JOIN takes a and b, both below the bound, to a + b and w·(a − b).
#define JOIN(a, b, bound, w, wq) \
	VPADDQ bound, a, Z14; \
	VPSUBQ b, Z14, Z14;   \
	VPADDQ b, a, a;       \
	PRODUCT(Z14, w, wq, b)

// These transform the rows in Z0 to Z3, or in Z0 and Z1, in place.
#define FORWARD4 \
	SPLIT(Z1, Z3, W, WQ); \
	REDUCE(Z0);           \
	SPLIT(Z0, Z2, W, WQ); \
	SPLIT(Z0, Z1, U, UQ); \
	SPLIT(Z2, Z3, V, VQ)

#define INVERSE4 \
	JOIN(Z0, Z1, TWICE_P, U, UQ); \
	JOIN(Z2, Z3, TWICE_P, V, VQ); \
	JOIN(Z0, Z2, FOUR_P, W, WQ);  \
	REDUCE(Z0);                   \
	JOIN(Z1, Z3, TWICE_P, W, WQ); \
	REDUCE(Z1)

#define FORWARD2 REDUCE(Z0); SPLIT(Z0, Z1, W, WQ)
#define INVERSE2 JOIN(Z0, Z1, TWICE_P, W, WQ); REDUCE(Z0)

// In a pass, DI is the first node, DX the stride and R8 the width, both in words,
// SI and BX point to the twiddles of the nodes and of their children, and CX
// counts the nodes.
#define PASS2(butterfly) \
	MODULUS;                  \
	SHLQ      $3, DX;         \
node:                         \
	CONSTANT((SI), W, WQ);    \
	MOVQ      DI, AX;         \
	LEAQ      (DI)(R8*8), R9; \
column:                       \
	VMOVDQU64 (AX), Z0;       \
	VMOVDQU64 (AX)(DX*1), Z1; \
	butterfly;                \
	VMOVDQU64 Z0, (AX);       \
	VMOVDQU64 Z1, (AX)(DX*1); \
	ADDQ      $64, AX;        \
	CMPQ      AX, R9;         \
	JB        column;         \
	LEAQ      (DI)(DX*2), DI; \
	ADDQ      $8, SI;         \
	DECQ      CX;             \
	JNZ       node;           \
	VZEROUPPER

#define PASS4(butterfly) \
	MODULUS;                   \
	SHLQ      $3, DX;          \
	LEAQ      (DX)(DX*2), R10; \
node:                          \
	CONSTANT((SI), W, WQ);     \
	CONSTANT((BX), U, UQ);     \
	CONSTANT(8(BX), V, VQ);    \
	MOVQ      DI, AX;          \
	LEAQ      (DI)(R8*8), R9;  \
column:                        \
	VMOVDQU64 (AX), Z0;        \
	VMOVDQU64 (AX)(DX*1), Z1;  \
	VMOVDQU64 (AX)(DX*2), Z2;  \
	VMOVDQU64 (AX)(R10*1), Z3; \
	butterfly;                 \
	VMOVDQU64 Z0, (AX);        \
	VMOVDQU64 Z1, (AX)(DX*1);  \
	VMOVDQU64 Z2, (AX)(DX*2);  \
	VMOVDQU64 Z3, (AX)(R10*1); \
	ADDQ      $64, AX;         \
	CMPQ      AX, R9;          \
	JB        column;          \
	LEAQ      (DI)(DX*4), DI;  \
	ADDQ      $8, SI;          \
	ADDQ      $16, BX;         \
	DECQ      CX;              \
	JNZ       node;            \
	VZEROUPPER

// The last two passes have rows shorter than a vector, and take 32 words at a
// time. They put their nodes side by side, and store the values that way.
#define SHORT_PASS(nodes, twiddles, before, after) \
	MODULUS;                   \
loop:                          \
	twiddles;                  \
	PLAIN_TWIDDLES;            \
	VMOVDQU64 (DI), Z0;        \
	VMOVDQU64 64(DI), Z1;      \
	VMOVDQU64 128(DI), Z2;     \
	VMOVDQU64 192(DI), Z3;     \
	before;                    \
	after;                     \
	VMOVDQU64 Z0, (DI);        \
	VMOVDQU64 Z1, 64(DI);      \
	VMOVDQU64 Z2, 128(DI);     \
	VMOVDQU64 Z3, 192(DI);     \
	ADDQ      $256, DI;        \
	ADDQ      $(8*nodes), SI;  \
	ADDQ      $(16*nodes), BX; \
	SUBQ      $nodes, CX;      \
	JNZ       loop;            \
	VZEROUPPER

// With rows of four words, each half of a vector has a node.
#define PAIR_LANES LANES(0x0101010100000000, FIRST); LANES(0x0202020200000000, SECOND); LANES(0x0303030301010101, THIRD)

#define PAIR_TWIDDLES \
	VMOVDQU (SI), X4;       \
	VMOVDQU (BX), Y5;       \
	VPERMQ  Z4, FIRST, WQ;  \
	VPERMQ  Z5, SECOND, UQ; \
	VPERMQ  Z5, THIRD, VQ

#define PAIR \
	VSHUFI64X2 $0xee, Z2, Z0, Z4; \
	VSHUFI64X2 $0x44, Z2, Z0, Z0; \
	VSHUFI64X2 $0x44, Z3, Z1, Z2; \
	VSHUFI64X2 $0xee, Z3, Z1, Z3; \
	VMOVDQA64  Z4, Z1

#define UNPAIR \
	VSHUFI64X2 $0xee, Z1, Z0, Z4; \
	VSHUFI64X2 $0x44, Z1, Z0, Z0; \
	VSHUFI64X2 $0x44, Z3, Z2, Z1; \
	VSHUFI64X2 $0xee, Z3, Z2, Z3; \
	VMOVDQA64  Z4, Z2

// With rows of one word, each lane has a node.
#define LAST_LANES \
	LANES(0x0e0c0a0806040200, FIRST);  \
	LANES(0x0f0d0b0907050301, SECOND); \
	LANES(0x0d0c050409080100, THIRD);  \
	LANES(0x0f0e07060b0a0302, FOURTH)

// PICK sets z to the given lanes of a, from 0, and b, from 8.
#define PICK(lanes, a, b, z) \
	VMOVDQA64 lanes, z; \
	VPERMI2Q  b, a, z

#define LAST_TWIDDLES \
	VMOVDQU64 (SI), WQ;      \
	VMOVDQU64 (BX), Z4;      \
	VMOVDQU64 64(BX), Z5;    \
	PICK(FIRST, Z4, Z5, UQ); \
	PICK(SECOND, Z4, Z5, VQ)

// TRANSPOSE turns the square of four by four words in each half of Z0 to Z3.
#define TRANSPOSE \
	VPUNPCKLQDQ Z1, Z0, Z4;   \
	VPUNPCKHQDQ Z1, Z0, Z5;   \
	VPUNPCKLQDQ Z3, Z2, Z6;   \
	VPUNPCKHQDQ Z3, Z2, Z7;   \
	PICK(THIRD, Z4, Z6, Z0);  \
	PICK(THIRD, Z5, Z7, Z1);  \
	PICK(FOURTH, Z4, Z6, Z2); \
	PICK(FOURTH, Z5, Z7, Z3)

// NEXT ends a loop over CX words, counted by DX.
#define NEXT(loop) \
	ADDQ $8, DX; \
	CMPQ DX, CX; \
	JB   loop

// TAKE_OUT takes a multiple of the base from the columns in Z4 that have it, and
// counts that in Z7.
#define TAKE_OUT(multiple, count) \
	VPCMPUQ $5, multiple, Z4, K1; \
	VPSUBQ  multiple, Z4, K1, Z4; \
	VPADDQ  count, Z7, K1, Z7

// func scaleIFMA(m *modulus, dst, src []uint64, c uint64)
TEXT ·scaleIFMA(SB), NOSPLIT, $0-64
	MOVQ        m+0(FP), AX
	MOVQ        dst_base+8(FP), DI
	MOVQ        src_base+32(FP), SI
	MOVQ        src_len+40(FP), CX
	MOVQ        c+56(FP), BX
	MODULUS
	CONSTANT(BX, W, WQ)
	SPLAT(0xfffffffffffff, LOW52)
	ZERO(U)
	VPSUBQ.BCST modulus_inverse(AX), U, U
	XORL        DX, DX

loop:
	// A stored constant times −p is w·2^52 modulo p, and dividing by −p undoes that.
	ZERO(Z0)
	VPMADD52LUQ (SI)(DX*8), MINUS_P, Z0
	PRODUCT(Z0, W, WQ, Z1)
	LEAST(Z1)
	ZERO(Z0)
	VPMADD52LUQ U, Z1, Z0
	VMOVDQU64   Z0, (DI)(DX*8)
	NEXT(loop)
	VZEROUPPER
	RET

// func loadIFMA(m *modulus, low, high, limbs []uint64)
TEXT ·loadIFMA(SB), NOSPLIT, $0-80
	MOVQ m+0(FP), AX
	MOVQ low_base+8(FP), DI
	MOVQ high_base+32(FP), BX
	MOVQ limbs_base+56(FP), SI
	MOVQ limbs_len+64(FP), CX
	MODULUS
	XORL DX, DX

loop:
	VMOVDQU64   (SI)(DX*8), Z0
	VPSRLQ      $const_primeBits, Z0, Z1
	VPMADD52LUQ MINUS_P, Z1, Z0
	VMOVDQU64   Z0, (DI)(DX*8)
	VMOVDQU64   Z0, (BX)(DX*8)
	NEXT(loop)
	VZEROUPPER
	RET

// func multiplyIFMA(m *modulus, x, y []uint64)
TEXT ·multiplyIFMA(SB), NOSPLIT, $0-56
	MOVQ         m+0(FP), AX
	MOVQ         x_base+8(FP), DI
	MOVQ         x_len+16(FP), CX
	MOVQ         y_base+32(FP), SI
	MODULUS
	VPBROADCASTQ modulus_inverse(AX), U
	XORL         DX, DX

loop:
	VMOVDQU64   (DI)(DX*8), Z0
	VMOVDQU64   (SI)(DX*8), Z1
	ZERO(Z2)
	ZERO(Z3)
	ZERO(Z4)
	VMOVDQA64   P, Z5
	VPMADD52LUQ Z1, Z0, Z2
	VPMADD52HUQ Z1, Z0, Z5
	VPMADD52LUQ U, Z2, Z3
	VPMADD52HUQ P, Z3, Z4
	VPSUBQ      Z4, Z5, Z5
	REDUCE(Z5)
	VMOVDQU64   Z5, (DI)(DX*8)
	NEXT(loop)
	VZEROUPPER
	RET

// func forward2IFMA(m *modulus, x []uint64, stride, width int, w []uint64)
TEXT ·forward2IFMA(SB), NOSPLIT, $0-72
	MOVQ m+0(FP), AX
	MOVQ x_base+8(FP), DI
	MOVQ stride+32(FP), DX
	MOVQ width+40(FP), R8
	MOVQ w_base+48(FP), SI
	MOVQ w_len+56(FP), CX
	PASS2(FORWARD2)
	RET

// func inverse2IFMA(m *modulus, x []uint64, stride, width int, w []uint64)
TEXT ·inverse2IFMA(SB), NOSPLIT, $0-72
	MOVQ m+0(FP), AX
	MOVQ x_base+8(FP), DI
	MOVQ stride+32(FP), DX
	MOVQ width+40(FP), R8
	MOVQ w_base+48(FP), SI
	MOVQ w_len+56(FP), CX
	PASS2(INVERSE2)
	RET

// func forward4IFMA(m *modulus, x []uint64, stride, width int, w, next []uint64)
TEXT ·forward4IFMA(SB), NOSPLIT, $0-96
	MOVQ m+0(FP), AX
	MOVQ x_base+8(FP), DI
	MOVQ stride+32(FP), DX
	MOVQ width+40(FP), R8
	MOVQ w_base+48(FP), SI
	MOVQ w_len+56(FP), CX
	MOVQ next_base+72(FP), BX
	PASS4(FORWARD4)
	RET

// func inverse4IFMA(m *modulus, x []uint64, stride, width int, w, next []uint64)
TEXT ·inverse4IFMA(SB), NOSPLIT, $0-96
	MOVQ m+0(FP), AX
	MOVQ x_base+8(FP), DI
	MOVQ stride+32(FP), DX
	MOVQ width+40(FP), R8
	MOVQ w_base+48(FP), SI
	MOVQ w_len+56(FP), CX
	MOVQ next_base+72(FP), BX
	PASS4(INVERSE4)
	RET

// func forwardPairsIFMA(m *modulus, x, w, next []uint64)
TEXT ·forwardPairsIFMA(SB), NOSPLIT, $0-80
	MOVQ m+0(FP), AX
	MOVQ x_base+8(FP), DI
	MOVQ w_base+32(FP), SI
	MOVQ w_len+40(FP), CX
	MOVQ next_base+56(FP), BX
	PAIR_LANES
	SHORT_PASS(2, PAIR_TWIDDLES, PAIR, FORWARD4)
	RET

// func inversePairsIFMA(m *modulus, x, w, next []uint64)
TEXT ·inversePairsIFMA(SB), NOSPLIT, $0-80
	MOVQ m+0(FP), AX
	MOVQ x_base+8(FP), DI
	MOVQ w_base+32(FP), SI
	MOVQ w_len+40(FP), CX
	MOVQ next_base+56(FP), BX
	PAIR_LANES
	SHORT_PASS(2, PAIR_TWIDDLES, INVERSE4, UNPAIR)
	RET

// func forwardLastIFMA(m *modulus, x, w, next []uint64)
TEXT ·forwardLastIFMA(SB), NOSPLIT, $0-80
	MOVQ m+0(FP), AX
	MOVQ x_base+8(FP), DI
	MOVQ w_base+32(FP), SI
	MOVQ w_len+40(FP), CX
	MOVQ next_base+56(FP), BX
	LAST_LANES
	SHORT_PASS(8, LAST_TWIDDLES, TRANSPOSE, FORWARD4)
	RET

// func inverseLastIFMA(m *modulus, x, w, next []uint64)
TEXT ·inverseLastIFMA(SB), NOSPLIT, $0-80
	MOVQ m+0(FP), AX
	MOVQ x_base+8(FP), DI
	MOVQ w_base+32(FP), SI
	MOVQ w_len+40(FP), CX
	MOVQ next_base+56(FP), BX
	LAST_LANES
	SHORT_PASS(8, LAST_TWIDDLES, INVERSE4, TRANSPOSE)
	RET

// func garnerIFMA(m *[3]modulus, c *[6]uint64, x0, x1, x2 []uint64)
TEXT ·garnerIFMA(SB), NOSPLIT, $0-88
	MOVQ m+0(FP), AX
	MOVQ c+8(FP), BX
	MOVQ x0_base+16(FP), R8
	MOVQ x0_len+24(FP), CX
	MOVQ x1_base+40(FP), R9
	MOVQ x2_base+64(FP), R10
	SPLAT(0xfffffffffffff, LOW52)
	MODULUS
	CONSTANT((BX), W, WQ)
	XORL DX, DX

first:
	VMOVDQU64 (R8)(DX*8), Z0
	PRODUCT(Z0, W, WQ, Z3)
	LEAST(Z3)
	VMOVDQU64 Z3, (R8)(DX*8)
	NEXT(first)

	ADDQ $modulus__size, AX
	MODULUS
	CONSTANT(8(BX), W, WQ)
	CONSTANT(16(BX), U, UQ)
	XORL DX, DX

second:
	VMOVDQU64 (R9)(DX*8), Z1
	VMOVDQU64 (R8)(DX*8), Z0
	PRODUCT(Z1, W, WQ, Z3)
	ADD_PRODUCT(Z0, U, UQ, Z3)
	REDUCE(Z3)
	LEAST(Z3)
	VMOVDQU64 Z3, (R9)(DX*8)
	NEXT(second)

	ADDQ $modulus__size, AX
	MODULUS
	CONSTANT(24(BX), W, WQ)
	CONSTANT(32(BX), U, UQ)
	CONSTANT(40(BX), V, VQ)
	XORL DX, DX

third:
	VMOVDQU64 (R10)(DX*8), Z2
	VMOVDQU64 (R8)(DX*8), Z0
	VMOVDQU64 (R9)(DX*8), Z1
	PRODUCT(Z2, W, WQ, Z3)
	ADD_PRODUCT(Z0, U, UQ, Z3)
	ADD_PRODUCT(Z1, V, VQ, Z3)
	REDUCE(Z3)
	LEAST(Z3)
	VMOVDQU64 Z3, (R10)(DX*8)
	NEXT(third)
	VZEROUPPER
	RET

// func carryIFMA(c *carrier, z, v0, v1, v2 []uint64) (carry int64, ripples bool)
TEXT ·carryIFMA(SB), NOSPLIT, $0-113
	MOVQ         c+0(FP), AX
	MOVQ         z_base+8(FP), DI
	MOVQ         z_len+16(FP), CX
	MOVQ         v0_base+32(FP), R8
	MOVQ         v1_base+56(FP), R9
	MOVQ         v2_base+80(FP), R10
	SPLAT(const_prime0, W)
	VPBROADCASTQ carrier_low(AX), U
	VPBROADCASTQ carrier_high(AX), V
	VPBROADCASTQ carrier_shares(AX), WQ
	VPBROADCASTQ (carrier_shares+8)(AX), UQ
	VPBROADCASTQ (carrier_shares+16)(AX), VQ
	VPBROADCASTQ carrier_base(AX), Z12
	VPADDQ       Z12, Z12, Z13
	VPADDQ       Z13, Z13, Z14
	SPLAT(1, Z16)
	SPLAT(2, Z17)
	SPLAT(4, Z18)
	ZERO(Z8)  // v2 of the eight columns before,
	ZERO(Z9)  // their quotients,
	ZERO(Z10) // and what was then taken out of them
	ZERO(Z11) // the largest limb
	XORL         DX, DX

loop:
	VMOVDQU64   (R9)(DX*8), Z1
	VMOVDQU64   (R10)(DX*8), Z2
	VALIGNQ     $7, Z8, Z2, Z3
	VMOVDQA64   Z2, Z8
	ZERO(Z6)
	VPMADD52HUQ WQ, Z1, Z6
	VPMADD52HUQ UQ, Z2, Z6
	VPMADD52HUQ VQ, Z3, Z6
	VPMULLQ     W, Z1, Z1
	VPMULLQ     U, Z2, Z2
	VPMULLQ     V, Z3, Z3
	VMOVDQU64   (DI)(DX*8), Z4
	VPADDQ      (R8)(DX*8), Z4, Z4
	VPADDQ      Z1, Z2, Z2
	VPADDQ      Z3, Z4, Z4
	VPADDQ      Z2, Z4, Z4
	VALIGNQ     $7, Z9, Z6, Z5
	VMOVDQA64   Z6, Z9
	VPMULLQ     Z12, Z6, Z6
	VPADDQ      Z5, Z4, Z4
	VPSUBQ      Z6, Z4, Z4
	ZERO(Z7)
	TAKE_OUT(Z14, Z18)
	TAKE_OUT(Z13, Z17)
	TAKE_OUT(Z12, Z16)
	VALIGNQ     $7, Z10, Z7, Z5
	VMOVDQA64   Z7, Z10
	VPADDQ      Z5, Z4, Z4
	VPMAXUQ     Z4, Z11, Z11
	VMOVDQU64   Z4, (DI)(DX*8)
	NEXT(loop)

	VPADDQ   Z10, Z9, Z9
	VALIGNQ  $7, Z9, Z9, Z9
	VMOVQ    X9, AX
	MOVQ     AX, carry+104(FP)
	VPCMPUQ  $5, Z12, Z11, K1
	KORTESTB K1, K1
	SETNE    ripples+112(FP)
	VZEROUPPER
	RET
