//go:build (amd64 || arm64) && !purego

// The loops of the set of kernels in doubles.go, which also has the proof that they are exact. They are written once,
// in operations on four lanes that a header gives for each processor, and with the names of the registers of amd64.

#include "go_asm.h"
#include "textflag.h"

#ifdef GOARCH_amd64
#include "lanes_amd64.h"
#else
#include "lanes_arm64.h"
#endif

#define PRIME Y15
#define RECIPROCAL Y14
#define ROUNDER Y13

// The twiddles of a node and of its two children.
#define W Y12
#define U Y10
#define V Y11

// Offsets in bytes: of the columns that a loop is at, and of those that a pass has begun.
#define HERE AX
#define AHEAD DX

// ROUNDER_FOR gives the bits of 1.5·2^(52+log). Near that number, doubles are 2^log apart.
#define ROUNDER_FOR(log) (0x4338000000000000 + ((log)<<52))

// MODULUS loads the constants of the modulus that m points to.
#define MODULUS(m) \
	SPLAT(modulus_float, m, PRIME);           \
	SPLAT(modulus_reciprocal, m, RECIPROCAL); \
	SPLAT_BITS(ROUNDER_FOR(0), ROUNDER)

// REDUCE takes the nearest multiple of the prime from x. It overwrites Y9.
#define REDUCE(x) \
	QUOTIENT(x, Y9); \
	SUB_PRODUCT(Y9, PRIME, x)

// MUL multiplies x by w. It overwrites Y8 and Y9.
#define MUL(x, w) PRODUCT(x, w, Y8, x)

// FLOAT turns integers below 2^51 into doubles.
#define FLOAT(x) \
	INT_PLUS(x, ROUNDER, x); \
	MINUS(x, ROUNDER, x)

#define CROSS(a, b, sum, difference) \
	MINUS(a, b, difference); \
	PLUS(a, b, sum)

// EACH and NEXT enclose a loop over CX bytes.
#define EACH(label) \
	MOVE $0, HERE; \
label:

#define NEXT(label) \
	INCREASE $32, HERE; \
	IF_BELOW(HERE, CX, label)

// A butterfly is a long chain of steps that wait for each other, and a processor does not look far enough ahead to
// overlap one butterfly with the next. So the loop overlaps them itself, by cutting each in three stages. The first
// works on the rows in Y0 to Y3, and the second moves them to Y4 to Y7. Before the third finishes them there, the first
// stage of the next columns is begun.

#define FORWARD4_FIRST MUL(Y3, W); MUL(Y2, W); REDUCE(Y0)
#define FORWARD4_SECOND CROSS(Y1, Y3, Y5, Y7); CROSS(Y0, Y2, Y4, Y6)

#define FORWARD4_THIRD \
	PRODUCT(Y5, U, Y8, Y8); \
	CROSS(Y4, Y8, Y4, Y5);  \
	PRODUCT(Y7, V, Y8, Y8); \
	CROSS(Y6, Y8, Y6, Y7)

#define INVERSE4_FIRST \
	CROSS(Y0, Y1, Y0, Y8);  \
	PRODUCT(Y8, U, Y1, Y1); \
	CROSS(Y2, Y3, Y2, Y8);  \
	PRODUCT(Y8, V, Y3, Y3)

#define INVERSE4_SECOND CROSS(Y0, Y2, Y4, Y6); CROSS(Y1, Y3, Y5, Y7)
#define INVERSE4_THIRD MUL(Y6, W); MUL(Y7, W); REDUCE(Y4)

#define FORWARD2_FIRST MUL(Y1, W); REDUCE(Y0)
#define CROSS2 CROSS(Y0, Y1, Y4, Y5)
#define NOTHING

// DI, R8, R9 and R10 point to the rows of the first node.
#define LOAD2 LOAD(DI, AHEAD, Y0); LOAD(R8, AHEAD, Y1)
#define LOAD4 LOAD(R10, AHEAD, Y3); LOAD(R9, AHEAD, Y2); LOAD2
#define STORE2 STORE(Y4, DI, HERE); STORE(Y5, R8, HERE)
#define STORE4 STORE2; STORE(Y6, R9, HERE); STORE(Y7, R10, HERE)

// SI points to the twiddle of a node, and BX to those of its children.
#define NODE_W SPLAT(0, SI, W)
#define NODE_UV SPLAT(0, BX, U); SPLAT(8, BX, V)

// PASS is the body of a function with the arguments of forward4. The parameter early loads the twiddles that the first
// stage needs, and late loads the others. lastRow is the register that points to a node's last row. In bytes, R11 is
// the end of the node's columns, R12 their width, and R13 the gap from that end to the next node.
#define PASS(lastRow, early, late, load, first, second, third, store) \
	MOVE     m+0(FP), AX;               \
	MOVE     x_base+8(FP), DI;          \
	MOVE     stride+32(FP), DX;         \
	MOVE     width+40(FP), R12;         \
	MOVE     w_base+48(FP), SI;         \
	MOVE     w_len+56(FP), CX;          \
	MOVE     next_base+72(FP), BX;      \
	MODULUS(AX);                        \
	TO_BYTES(DX);                       \
	TO_BYTES(R12);                      \
	TO_BYTES(CX);                       \
	INCREASE SI, CX;                    \
	SUM(DI, DX, R8);                    \
	SUM(R8, DX, R9);                    \
	SUM(R9, DX, R10);                   \
	SUM(lastRow, DX, R13);              \
	DECREASE DI, R13;                   \
	DECREASE R12, R13;                  \
	MOVE     $0, AHEAD;                 \
	early;                              \
	load;                               \
	first;                              \
node:                                   \
	late;                               \
	INCREASE $8, SI;                    \
	INCREASE $16, BX;                   \
	SUM(AHEAD, R12, R11);               \
column:                                 \
	MOVE     AHEAD, HERE;               \
	INCREASE $32, AHEAD;                \
	second;                             \
	UNLESS_BELOW(AHEAD, R11, nextNode); \
	load;                               \
	first;                              \
	third;                              \
	store;                              \
	JMP      column;                    \
nextNode:                               \
	UNLESS_BELOW(SI, CX, done);         \
	INCREASE R13, AHEAD;                \
	early;                              \
	load;                               \
	first;                              \
	third;                              \
	store;                              \
	JMP      node;                      \
done:                                   \
	third;                              \
	store;                              \
	RETURN

// GAP sets Y0 to (v0 − x)·W, where v0 is in the row at R8, and x in the given row.
#define GAP(row) \
	LOAD(R8, HERE, Y0);  \
	LOAD(row, HERE, Y1); \
	MINUS(Y0, Y1, Y0);   \
	MUL(Y0, W)

// SPLIT_PRODUCT adds a·b to Y3, and sets error to what the rounding left out. ADD_SPLIT adds that error to Y0 instead.
#define SPLIT_PRODUCT(a, b, error) \
	COPY(Y3, error);         \
	ADD_PRODUCT(a, b, Y3);   \
	MINUS(error, Y3, error); \
	ADD_PRODUCT(a, b, error)

#define ADD_SPLIT(a, b) SPLIT_PRODUCT(a, b, Y9); PLUS(Y0, Y9, Y0)

// WRAP multiplies a node y of the shared factor by U, stores W·y and y side by side at BX, and moves BX past them.
#define WRAP \
	LOAD(DI, HERE, Y0);   \
	MUL(Y0, U);           \
	STORE_AT(Y0, 32, BX); \
	MUL(Y0, W);           \
	STORE_AT(Y0, 0, BX);  \
	INCREASE $64, BX

#define FACTORS(j) SPLAT(8*j, SI, Y1); LOAD_AT(32-8*j, BX, Y2)

// SUM_OF_PRODUCTS multiplies the node at SI by the wrapped one at BX. In the terms of doubles.multiply, it leaves H as
// Y3 − Y7, and L in Y0.
#define SUM_OF_PRODUCTS \
	COPY(Y7, Y3);              \
	FACTORS(0);                \
	SPLIT_PRODUCT(Y1, Y2, Y0); \
	FACTORS(1);                \
	ADD_SPLIT(Y1, Y2);         \
	FACTORS(2);                \
	ADD_SPLIT(Y1, Y2);         \
	FACTORS(3);                \
	ADD_SPLIT(Y1, Y2)

// STORE_PRODUCT reduces Y4 + Y5, and stores it at DI.
#define STORE_PRODUCT \
	PLUS(Y4, Y5, Y6);           \
	QUOTIENT(Y6, Y9);           \
	SUB_PRODUCT(Y9, PRIME, Y4); \
	PLUS(Y4, Y5, Y4);           \
	STORE_AT(Y4, 0, DI)

TEXT ·forward2Doubles(SB), NOSPLIT, $0-96
	PASS(R8, NODE_W, NOTHING, LOAD2, FORWARD2_FIRST, CROSS2, NOTHING, STORE2)

TEXT ·inverse2Doubles(SB), NOSPLIT, $0-96
	PASS(R8, NOTHING, NOTHING, LOAD2, NOTHING, CROSS2, NOTHING, STORE2)

TEXT ·forward4Doubles(SB), NOSPLIT, $0-96
	PASS(R10, NODE_W, NODE_UV, LOAD4, FORWARD4_FIRST, FORWARD4_SECOND, FORWARD4_THIRD, STORE4)

TEXT ·inverse4Doubles(SB), NOSPLIT, $0-96
	PASS(R10, NODE_UV, NODE_W, LOAD4, INVERSE4_FIRST, INVERSE4_SECOND, INVERSE4_THIRD, STORE4)

// func scaleDoubles(m *modulus, dst, src []uint64, c *uint64)
TEXT ·scaleDoubles(SB), NOSPLIT, $0-64
	MOVE m+0(FP), AX
	MOVE dst_base+8(FP), DI
	MOVE src_base+32(FP), SI
	MOVE src_len+40(FP), CX
	MOVE c+56(FP), BX
	TO_BYTES(CX)
	MODULUS(AX)
	SPLAT(0, BX, W)
	EACH(loop)
	LOAD(SI, HERE, Y0)
	MUL(Y0, W)
	STORE(Y0, DI, HERE)
	NEXT(loop)
	RETURN

// func loadDoubles(m *modulus, low, high, limbs []uint64)
TEXT ·loadDoubles(SB), NOSPLIT, $0-80
	MOVE m+0(FP), AX
	MOVE low_base+8(FP), DI
	MOVE high_base+32(FP), BX
	MOVE limbs_base+56(FP), SI
	MOVE limbs_len+64(FP), CX
	TO_BYTES(CX)
	MODULUS(AX)
	SPLAT_BITS((1<<const_primeBits)-1, U)
	SPLAT_BITS((1023+const_primeBits)<<52, W)
	MINUS(W, PRIME, W) // 2^49 modulo the prime
	EACH(loop)
	LOAD(SI, HERE, Y0)
	SHIFT_RIGHT(Y0, const_primeBits, Y1)
	BOTH(Y0, U, Y0)
	FLOAT(Y0)
	FLOAT(Y1)
	ADD_PRODUCT(Y1, W, Y0)
	STORE(Y0, DI, HERE)
	STORE(Y0, BX, HERE)
	NEXT(loop)
	RETURN

// func wrapDoubles(m *modulus, wrapped, y, w []uint64, scale *uint64)
TEXT ·wrapDoubles(SB), NOSPLIT, $0-88
	MOVE m+0(FP), AX
	MOVE wrapped_base+8(FP), BX
	MOVE y_base+32(FP), DI
	MOVE y_len+40(FP), CX
	MOVE w_base+56(FP), SI
	MOVE scale+80(FP), DX
	TO_BYTES(CX)
	MODULUS(AX)
	SPLAT(0, DX, U)
	SPLAT_BITS(0, V)
	EACH(loop)
	NODE_W
	WRAP
	INCREASE $32, HERE
	MINUS(V, W, W) // for the second child
	WRAP
	INCREASE $8, SI
	NEXT(loop)
	RETURN

// func multiplyDoubles(m *modulus, x, wrapped []uint64)
TEXT ·multiplyDoubles(SB), NOSPLIT, $0-56
	MOVE m+0(FP), AX
	MOVE x_base+8(FP), DI
	MOVE x_len+16(FP), CX
	MOVE wrapped_base+32(FP), BX
	TO_BYTES(CX)
	MODULUS(AX)
	SPLAT_BITS(ROUNDER_FOR(49), Y7)
	INCREASE DI, CX
	MOVE DI, SI
	SUM_OF_PRODUCTS

loop:
	// As in a pass, the next node is begun before this one is finished.
	MINUS(Y3, Y7, Y4)
	COPY(Y0, Y5)
	INCREASE $32, SI
	INCREASE $64, BX
	UNLESS_BELOW(SI, CX, done)
	SUM_OF_PRODUCTS
	STORE_PRODUCT
	MOVE SI, DI
	JMP  loop

done:
	STORE_PRODUCT
	RETURN

// func garnerDoubles(m *[3]modulus, c *[6]uint64, x0, x1, x2 []uint64)
TEXT ·garnerDoubles(SB), NOSPLIT, $0-88
	MOVE m+0(FP), SI
	MOVE c+8(FP), BX
	MOVE x0_base+16(FP), R8
	MOVE x0_len+24(FP), CX
	MOVE x1_base+40(FP), R9
	MOVE x2_base+64(FP), R10
	TO_BYTES(CX)

	MODULUS(SI)
	EACH(first)
	LOAD(R8, HERE, Y0)
	REDUCE(Y0)
	STORE(Y0, R8, HERE)
	NEXT(first)

	INCREASE $modulus__size, SI
	MODULUS(SI)
	SPLAT(16, BX, W)
	EACH(second)
	GAP(R9)
	STORE(Y0, R9, HERE)
	NEXT(second)

	INCREASE $modulus__size, SI
	MODULUS(SI)
	SPLAT(32, BX, W)
	SPLAT(40, BX, U)
	EACH(third)
	GAP(R10)
	LOAD(R9, HERE, Y1)
	MUL(Y1, U)
	PLUS(Y0, Y1, Y0)
	REDUCE(Y0)
	STORE(Y0, R10, HERE)
	NEXT(third)
	RETURN

// divideDoubles replaces v0 by the remainder of each column, and v1 by its quotient, both as integers with a sign.
// func divideDoubles(c *carrier, v0, v1, v2 []uint64)
TEXT ·divideDoubles(SB), NOSPLIT, $0-80
	MOVE c+0(FP), AX
	MOVE v0_base+8(FP), R8
	MOVE v0_len+16(FP), CX
	MOVE v1_base+32(FP), R9
	MOVE v2_base+56(FP), R10
	TO_BYTES(CX)
	SPLAT(carrier_floats+floatWeights_base, AX, PRIME)
	SPLAT(carrier_floats+floatWeights_reciprocal, AX, RECIPROCAL)
	SPLAT(carrier_floats+floatWeights_prime0, AX, W)
	SPLAT(carrier_floats+floatWeights_lowLessOne, AX, U)
	SPLAT(carrier_floats+floatWeights_high, AX, V)
	SPLAT_BITS(ROUNDER_FOR(0), ROUNDER)
	SPLAT_BITS(ROUNDER_FOR(47), Y7)
	SPLAT_BITS(ROUNDER_FOR(const_baseZeros), Y6)
	SPLAT_BITS(0, Y5) // v2 of the four columns before
	EACH(loop)

	// v2·(low − 1) is Y8 times the base, plus Y4.
	LOAD(R10, HERE, Y2)
	TIMES(Y2, U, Y4)
	COPY(Y4, Y9)
	SUB_PRODUCT(Y2, U, Y9)
	QUOTIENT(Y4, Y8)
	SUB_PRODUCT(Y8, PRIME, Y4)
	MINUS(Y4, Y9, Y4)

	// The rest of the total is Y3, which is coarse, plus Y0, which is small.
	LOAD(R8, HERE, Y0)
	PLUS(Y0, Y2, Y0)
	COPY(Y7, Y3)
	LOAD(R9, HERE, Y1)
	ADD_SPLIT(Y1, W)
	PREVIOUS(Y5, Y2, Y1)
	COPY(Y2, Y5)
	ADD_SPLIT(Y1, V)
	MINUS(Y3, Y7, Y3)

	// Y3 + Y4 is Y9 times the base, plus a new Y4.
	PLUS(Y3, Y4, Y1)
	QUOTIENT(Y1, Y9)
	SUB_PRODUCT(Y9, PRIME, Y3)
	PLUS(Y4, Y6, Y4)
	PLUS(Y4, Y3, Y4)

	// With a rounder added, the low bits of a double are the integer.
	SHIFT_LEFT(Y4, const_baseZeros, Y4)
	PLUS(Y0, ROUNDER, Y0)
	INT_MINUS(Y0, ROUNDER, Y0)
	INT_PLUS(Y0, Y4, Y0)
	STORE(Y0, R8, HERE)
	PLUS(Y8, ROUNDER, Y8)
	PLUS(Y8, Y9, Y8)
	INT_MINUS(Y8, ROUNDER, Y8)
	STORE(Y8, R9, HERE)
	NEXT(loop)
	RETURN

// settleDoubles adds to each limb of z the remainder of its column and the quotient of the column before. It leaves in
// last the final four quotients, and four words of which one is negative if a limb is out of range.
// func settleDoubles(c *carrier, z, rests, quotients []uint64, last *[2][4]int64)
TEXT ·settleDoubles(SB), NOSPLIT, $0-88
	MOVE c+0(FP), AX
	MOVE z_base+8(FP), DI
	MOVE z_len+16(FP), CX
	MOVE rests_base+32(FP), R8
	MOVE quotients_base+56(FP), R9
	MOVE last+80(FP), BX
	TO_BYTES(CX)
	SPLAT(carrier_base, AX, W)
	SPLAT_BITS(1, U)
	INT_MINUS(W, U, U) // the largest limb
	SPLAT_BITS(0, V)
	COPY(V, Y5)        // the quotients of the four columns before
	COPY(V, Y6)        // negative once a limb is out of range
	EACH(loop)
	LOAD(DI, HERE, Y0)
	LOAD(R8, HERE, Y1)
	INT_PLUS(Y0, Y1, Y0)
	GREATER(V, Y0, Y2)
	GREATER(Y0, U, Y3)
	LOAD(R9, HERE, Y1)
	INT_PLUS(Y1, Y2, Y1)
	INT_MINUS(Y1, Y3, Y1)
	BOTH(Y2, W, Y2)
	BOTH(Y3, W, Y3)
	INT_PLUS(Y0, Y2, Y0)
	INT_MINUS(Y0, Y3, Y0)
	PREVIOUS(Y5, Y1, Y2)
	COPY(Y1, Y5)
	INT_PLUS(Y0, Y2, Y0)
	STORE(Y0, DI, HERE)
	INT_MINUS(U, Y0, Y1)
	EITHER(Y0, Y1, Y0)
	EITHER(Y6, Y0, Y6)
	NEXT(loop)
	STORE_AT(Y5, 0, BX)
	STORE_AT(Y6, 32, BX)
	RETURN
