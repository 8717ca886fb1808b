// The operations that doubles.s is written in, for NEON. lanes_amd64.h says what they do. A vector here has two lanes,
// so Yn is the pair of registers n and n+16, and each operation is two instructions that do not wait for each other.

#define AX R0
#define BX R1
#define CX R2
#define DX R3
#define SI R4
#define DI R5
#define Y0 0
#define Y1 1
#define Y2 2
#define Y3 3
#define Y4 4
#define Y5 5
#define Y6 6
#define Y7 7
#define Y8 8
#define Y9 9
#define Y10 10
#define Y11 11
#define Y12 12
#define Y13 13
#define Y14 14
#define Y15 15

#define MOVE MOVD
#define INCREASE ADD
#define DECREASE SUB
#define TO_BYTES(r) LSL $3, r
#define SUM(a, b, r) ADD a, b, r
#define IF_BELOW(a, b, label) CMP b, a; BLO label
#define UNLESS_BELOW(a, b, label) CMP b, a; BHS label
#define RETURN RET

// Go's assembler lacks most of these instructions. Each constant is the encoding of one with all registers 0. The
// vectors are of two 64-bit lanes, and the loads and stores move a pair of them.
#define OP_FADD 0x4e60d400
#define OP_FSUB 0x4ee0d400
#define OP_FMUL 0x6e60dc00
#define OP_FMLA 0x4e60cc00
#define OP_FMLS 0x4ee0cc00
#define OP_FRINTN 0x4e618800
#define OP_ADD 0x4ee08400
#define OP_SUB 0x6ee08400
#define OP_AND 0x4e201c00
#define OP_ORR 0x4ea01c00
#define OP_CMGT 0x4ee03400
#define OP_SHL 0x4f405400
#define OP_USHR 0x6f400400
#define OP_EXT8 0x6e004000
#define OP_DUP 0x4e080c00
#define OP_LD1R 0x4d40cc00
#define OP_LDP 0xad400000
#define OP_STP 0xad000000

#define ENCODE(op, n, m, d) WORD $((op) | (m)<<16 | (n)<<5 | (d))
#define UNARY(op, a, y) ENCODE(op, a, 0, y); ENCODE(op, a+16, 0, y+16)
#define BINARY(op, a, b, y) ENCODE(op, a, b, y); ENCODE(op, a+16, b+16, y+16)

// Addresses and constants pass through R16.
#define TRANSFER(op, y) ENCODE(op | (y+16)<<10, 16, 0, y)
#define FILL(op, y) ENCODE(op, 16, 0, y); ENCODE(op, 16, 0, y+16)

#define LOAD(base, index, y) ADD index, base, R16; TRANSFER(OP_LDP, y)
#define STORE(y, base, index) ADD index, base, R16; TRANSFER(OP_STP, y)
#define LOAD_AT(offset, base, y) LOAD(base, $(offset), y)
#define STORE_AT(y, offset, base) STORE(y, base, $(offset))
#define COPY(a, y) EITHER(a, a, y)
#define SPLAT(offset, base, y) ADD $(offset), base, R16; FILL(OP_LD1R, y)
#define SPLAT_BITS(bits, y) MOVD $(bits), R16; FILL(OP_DUP, y)

#define PLUS(a, b, y) BINARY(OP_FADD, a, b, y)
#define MINUS(a, b, y) BINARY(OP_FSUB, a, b, y)
#define TIMES(a, b, y) BINARY(OP_FMUL, a, b, y)
#define ADD_PRODUCT(a, b, y) BINARY(OP_FMLA, a, b, y)
#define SUB_PRODUCT(a, b, y) BINARY(OP_FMLS, a, b, y)

#define INT_PLUS(a, b, y) BINARY(OP_ADD, a, b, y)
#define INT_MINUS(a, b, y) BINARY(OP_SUB, a, b, y)
#define BOTH(a, b, y) BINARY(OP_AND, a, b, y)
#define EITHER(a, b, y) BINARY(OP_ORR, a, b, y)
#define GREATER(a, b, y) BINARY(OP_CMGT, a, b, y)
#define SHIFT_LEFT(a, count, y) UNARY(OP_SHL | (count)<<16, a, y)
#define SHIFT_RIGHT(a, count, y) UNARY(OP_USHR | (64-count)<<16, a, y)

#define PREVIOUS(before, a, y) \
	ENCODE(OP_EXT8, before+16, a, y); \
	ENCODE(OP_EXT8, a, a+16, y+16)

#define QUOTIENT(x, q) TIMES(x, RECIPROCAL, q); UNARY(OP_FRINTN, q, q)

// A fused instruction here overwrites its addend, so this takes −l, in a copy of h.
#define PRODUCT(x, w, h, y) \
	TIMES(x, w, h);           \
	COPY(h, Y9);              \
	SUB_PRODUCT(x, w, Y9);    \
	QUOTIENT(h, x);           \
	SUB_PRODUCT(x, PRIME, h); \
	MINUS(h, Y9, y)
