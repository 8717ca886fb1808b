// The operations that doubles.s is written in, for AVX2 and FMA. Each works on four lanes of 64 bits, and its
// result comes last.

#define MOVE MOVQ
#define INCREASE ADDQ
#define DECREASE SUBQ
#define TO_BYTES(r) SHLQ $3, r
#define SUM(a, b, r) LEAQ (a)(b*1), r
#define IF_BELOW(a, b, label) CMPQ a, b; JB label
#define UNLESS_BELOW(a, b, label) CMPQ a, b; JAE label
#define RETURN VZEROUPPER; RET

#define LOAD(base, index, y) VMOVUPD (base)(index*1), y
#define STORE(y, base, index) VMOVUPD y, (base)(index*1)
#define LOAD_AT(offset, base, y) VMOVUPD (offset)(base), y
#define STORE_AT(y, offset, base) VMOVUPD y, (offset)(base)
#define COPY(a, y) VMOVAPD a, y

// SPLAT fills y with a word from memory, and SPLAT_BITS with a constant. The latter overwrites Y0.
#define SPLAT(offset, base, y) VBROADCASTSD (offset)(base), y
#define SPLAT_BITS(bits, y) MOVQ $(bits), R14; VMOVQ R14, X0; VPBROADCASTQ X0, y

// Doubles. ADD_PRODUCT and SUB_PRODUCT round only once.
#define PLUS(a, b, y) VADDPD b, a, y
#define MINUS(a, b, y) VSUBPD b, a, y
#define TIMES(a, b, y) VMULPD b, a, y
#define ADD_PRODUCT(a, b, y) VFMADD231PD b, a, y
#define SUB_PRODUCT(a, b, y) VFNMADD231PD b, a, y

// Integers. GREATER compares them with their signs, and gives −1 or 0.
#define INT_PLUS(a, b, y) VPADDQ b, a, y
#define INT_MINUS(a, b, y) VPSUBQ b, a, y
#define BOTH(a, b, y) VPAND b, a, y
#define EITHER(a, b, y) VPOR b, a, y
#define GREATER(a, b, y) VPCMPGTQ b, a, y
#define SHIFT_LEFT(a, count, y) VPSLLQ $(count), a, y
#define SHIFT_RIGHT(a, count, y) VPSRLQ $(count), a, y

// PREVIOUS sets y, which is another register, to the last lane of before and the first three of a.
#define PREVIOUS(before, a, y) \
	VPERM2F128 $0x21, a, before, y; \
	VSHUFPD    $5, a, y, y

// QUOTIENT sets q to the integer that is nearest to x times the reciprocal.
#define QUOTIENT(x, q) \
	VMOVAPD     ROUNDER, q;       \
	VFMADD231PD RECIPROCAL, x, q; \
	VSUBPD      ROUNDER, q, q

// PRODUCT sets y to x·w, as in the lemma. It overwrites x, h and Y9. y may be x or h.
#define PRODUCT(x, w, h, y) \
	VMULPD      w, x, h; \
	VFMSUB213PD h, w, x; \
	REDUCE(h);           \
	VADDPD      h, x, y
