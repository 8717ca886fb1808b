//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// MARK puts the stamp R12 in the cells at DI whose indices are the four lanes of X.
#define MARK(X) \
	VMOVQ   X, AX        \
	VPEXTRQ $1, X, BX    \
	MOVL    AX, R10      \
	MOVL    BX, R11      \
	SHRQ    $32, AX      \
	SHRQ    $32, BX      \
	MOVB    R12, (DI)(R10*1) \
	MOVB    R12, (DI)(AX*1)  \
	MOVB    R12, (DI)(R11*1) \
	MOVB    R12, (DI)(BX*1)

// func markWholeAVX2(cells []uint8, origin float64, nums, dens []float64, h *homography, kept uint64, stamp uint8)
TEXT ·markWholeAVX2(SB), NOSPLIT, $0-97
	MOVBLZX      stamp+96(FP), R12
	MOVQ         cells_base+0(FP), DI
	MOVQ         cells_len+8(FP), AX
	DECQ         AX
	VMOVD        AX, X8
	VPBROADCASTD X8, X8                // the last cell
	VBROADCASTSD origin+24(FP), Y9
	MOVQ         nums_base+32(FP), SI
	MOVQ         nums_len+40(FP), CX
	MOVQ         dens_base+56(FP), DX
	MOVQ         h+80(FP), AX
	VBROADCASTSD 0(AX), Y10
	VBROADCASTSD 8(AX), Y11
	VBROADCASTSD 16(AX), Y12
	VBROADCASTSD 24(AX), Y13
	VBROADCASTSD kept+88(FP), Y14
	XORL         R8, R8

	// From the end down. The last round may overlap the one before, which does no harm.
loop:
	SUBQ        $4, CX
	CMOVQLT     R8, CX
	VMOVUPD     (SI)(CX*8), Y0
	VMOVUPD     (DX)(CX*8), Y1
	VMULPD      Y10, Y0, Y2
	VMULPD      Y11, Y1, Y3
	VMULPD      Y12, Y0, Y0
	VMULPD      Y13, Y1, Y1
	VADDPD      Y3, Y2, Y2
	VADDPD      Y1, Y0, Y0
	VDIVPD      Y0, Y2, Y0
	VANDPD      Y14, Y0, Y0
	VROUNDPD    $11, Y0, Y1
	VCMPPD      $4, Y1, Y0, Y1 // all ones, which is a NaN, if not whole
	VSUBPD      Y9, Y0, Y0
	VORPD       Y1, Y0, Y0
	VCVTTPD2DQY Y0, X0         // 2^31 if that is a NaN or too large
	VPMINUD     X8, X0, X0
	MARK(X0)
	TESTQ       CX, CX
	JNZ         loop
	VZEROUPPER
	RET

DATA laneIndex<>+0(SB)/8, $0x0706050403020100
GLOBL laneIndex<>(SB), RODATA|NOPTR, $8

// MARK8 sets the cells of the values in Y2, or the last cell for those that have
// none and for the lanes in Y9.
#define MARK8 \
	VPSUBD       Y13, Y2, Y2 \
	VPOR         Y9, Y2, Y2  \
	VPMINUD      Y14, Y2, Y2 \
	VEXTRACTI128 $1, Y2, X3  \
	MARK(X2)                 \
	MARK(X3)

// EACH_PAIR is the body of a kernel over pairs. It takes eight xs at a time into Y0, with the first of
// them in AX and the last in BX. BOUNDS skips them or ends the kernel if they give nothing that is wanted,
// and may leave limits on a in R13 and R14. Then it does PREPARE, takes each a into AX and all of Y1, and
// does PAIR. R15 is the accumulator.
#define EACH_PAIR(BOUNDS, PREPARE, PAIR) \
	MOVQ         c+0(FP), R15                  \
	MOVQ         xs_base+8(FP), SI             \
	MOVQ         xs_len+16(FP), CX             \
	MOVQ         as_base+32(FP), R8            \
	MOVQ         as_len+40(FP), R9             \
	MOVQ         CX, AX                        \
	IMULQ        R9, AX                        \
	TESTQ        AX, AX                        \
	JEQ          done                          \
	LEAQ         (R8)(R9*4), R9                \
	MOVQ         accumulator_cells(R15), DI    \
	MOVBLZX      accumulator_stamp(R15), R12   \
	VPBROADCASTD accumulator_origin(R15), Y13  \
	VPBROADCASTD accumulator_end(R15), Y14     \
	VPSUBD       Y13, Y14, Y14                 \
	VPMOVZXBD    laneIndex<>(SB), Y12          \
	VPCMPEQD     Y11, Y11, Y11                 \
	VPSRLD       $1, Y11, Y10                  \
eight:                                         \
	MOVL         $8, DX                        \
	CMPQ         CX, DX                        \
	CMOVQLT      CX, DX                        \
	MOVL         (SI), AX                      \
	MOVL         -4(SI)(DX*4), BX              \
	VMOVD        DX, X9                        \
	BOUNDS                                     \
	VPBROADCASTD X9, Y9                        \
	VPCMPGTD     Y12, Y9, Y9                   \
	VPMASKMOVD   (SI), Y9, Y0                  \
	VPXOR        Y11, Y9, Y9                   \
	PREPARE                                    \
	MOVQ         R8, DX                        \
one:                                           \
	MOVL         (DX), AX                      \
	VPBROADCASTD (DX), Y1                      \
	PAIR                                       \
skip:                                          \
	ADDQ         $4, DX                        \
	CMPQ         DX, R9                        \
	JLT          one                           \
next:                                          \
	ADDQ         $32, SI                       \
	SUBQ         $8, CX                        \
	JGT          eight                         \
done:                                          \
	VZEROUPPER                                 \
	RET

#define LOW accumulator_want+window_low(R15)
#define HIGH accumulator_want+window_high(R15)

// A sum or a difference is wanted only if x and a are at most HIGH apart. An a that is too small
// for these xs is too small for all later ones, so it is dropped from the list at R8.
#define SUM_BOUNDS \
	MOVQ HIGH, R13   \
	SUBQ AX, R13     \
	ADDQ HIGH, BX    \
	MOVQ BX, R14     \
drop:                \
	MOVL (R8), BX    \
	CMPQ BX, R14     \
	JGT  next        \
	ADDQ R13, BX     \
	JGE  kept        \
	ADDQ $4, R8      \
	CMPQ R8, R9      \
	JLT  drop        \
	JMP  done        \
kept:

// Operands stop at 2^31 − 1, so that nothing wraps around. What they make then has no cell.
#define PREPARE_SUMS VPMINUD Y10, Y0, Y8

// R13 is the greatest a for which a sum may be wanted, and R14 that for a difference.
#define SUMS \
	CMPQ    AX, R14     \
	JGT     next        \
	CMPQ    AX, R13     \
	JGT     difference  \
	VPMINUD Y10, Y1, Y2 \
	VPADDD  Y8, Y2, Y2  \
	MARK8               \
difference:             \
	VPMAXUD Y0, Y1, Y2  \
	VPMINUD Y0, Y1, Y1  \
	VPSUBD  Y1, Y2, Y2  \
	MARK8

// A product is wanted only if a times the first x is at most HIGH, and a times the last is at least LOW.
#define PRODUCT_BOUNDS \
	MOVQ  AX, R13    \
	MOVL  -4(R9), DX \
	IMULQ DX, BX     \
	CMPQ  BX, LOW    \
	JCS   next       \
	MOVL  (R8), BX   \
	IMULQ BX, AX     \
	CMPQ  AX, HIGH   \
	JHI   done

// Only a product from 2^24 up may be rounded, and that has no cell.
#define PREPARE_FLOATS \
	VPMINUD   Y10, Y0, Y0 \
	VCVTDQ2PS Y0, Y0

#define FLOAT_OF_A \
	VPMINUD   Y10, Y1, Y1 \
	VCVTDQ2PS Y1, Y1

#define PRODUCTS \
	IMULQ     R13, AX    \
	CMPQ      AX, HIGH   \
	JHI       next       \
	FLOAT_OF_A           \
	VMULPS    Y0, Y1, Y2 \
	VCVTPS2DQ Y2, Y2     \
	MARK8

// MARK_WHOLE is MARK8 for the floats in Y1 that are whole.
#define MARK_WHOLE \
	VCVTPS2DQ Y1, Y2         \
	VCVTDQ2PS Y2, Y3         \
	VCMPPS    $4, Y1, Y3, Y3 \
	VPOR      Y3, Y2, Y2     \
	MARK8

// x ÷ a is wanted only if x is from a × LOW to a × HIGH. Here too an a that is too small is dropped.
#define QUOTIENT_BOUNDS \
	MOVQ  BX, R14  \
drop:              \
	MOVL  (R8), BX \
	MOVQ  BX, DX   \
	IMULQ LOW, BX  \
	CMPQ  BX, R14  \
	JGT   next     \
	IMULQ HIGH, DX \
	CMPQ  DX, AX   \
	JGE   kept     \
	ADDQ  $4, R8   \
	CMPQ  R8, R9   \
	JLT   drop     \
	JMP   done     \
kept:

#define ANY_QUOTIENTS \
	FLOAT_OF_A        \
	VDIVPS Y1, Y0, Y1 \
	MARK_WHOLE

#define QUOTIENTS \
	IMULQ LOW, AX \
	CMPQ  AX, R14 \
	JGT   next    \
	ANY_QUOTIENTS

// a ÷ x is wanted only if a is at least x × LOW. A quotient of 0 is not needed, so a is at least x too.
#define DIVIDEND_BOUNDS \
	MOVQ    AX, R13    \
	IMULQ   LOW, R13   \
	CMPQ    AX, R13    \
	CMOVQGT AX, R13    \
	MOVL    -4(R9), AX \
	CMPQ    AX, R13    \
	JLT     done

#define DIVIDENDS \
	CMPQ   AX, R13    \
	JLT    skip       \
	FLOAT_OF_A        \
	VDIVPS Y0, Y1, Y1 \
	MARK_WHOLE

#define NO_BOUNDS

// func sumsAVX2(c *accumulator, xs, as []uint32)
TEXT ·sumsAVX2(SB), NOSPLIT, $0-56
	EACH_PAIR(SUM_BOUNDS, PREPARE_SUMS, SUMS)

// func productsAVX2(c *accumulator, xs, as []uint32)
TEXT ·productsAVX2(SB), NOSPLIT, $0-56
	EACH_PAIR(PRODUCT_BOUNDS, PREPARE_FLOATS, PRODUCTS)

// func quotientsAVX2(c *accumulator, xs, as []uint32)
TEXT ·quotientsAVX2(SB), NOSPLIT, $0-56
	EACH_PAIR(QUOTIENT_BOUNDS, PREPARE_FLOATS, QUOTIENTS)

// func dividendsAVX2(c *accumulator, xs, as []uint32)
TEXT ·dividendsAVX2(SB), NOSPLIT, $0-56
	EACH_PAIR(DIVIDEND_BOUNDS, PREPARE_FLOATS, DIVIDENDS)

// func anyQuotientsAVX2(c *accumulator, xs, as []uint32)
TEXT ·anyQuotientsAVX2(SB), NOSPLIT, $0-56
	EACH_PAIR(NO_BOUNDS, PREPARE_FLOATS, ANY_QUOTIENTS)

// func packAVX2(marks []uint64, cells []uint8, shift int)
TEXT ·packAVX2(SB), NOSPLIT, $0-56
	MOVQ shift+48(FP), AX
	VMOVQ AX, X2
	MOVQ marks_base+0(FP), DI
	MOVQ marks_len+8(FP), CX
	MOVQ cells_base+24(FP), SI

word:
	VMOVDQU   (SI), Y0
	VMOVDQU   32(SI), Y1
	VPSLLQ    X2, Y0, Y0
	VPSLLQ    X2, Y1, Y1
	VPMOVMSKB Y0, AX
	VPMOVMSKB Y1, BX
	SHLQ      $32, BX
	ORQ       BX, AX
	ORQ       AX, (DI)
	ADDQ      $64, SI
	ADDQ      $8, DI
	DECQ      CX
	JNZ       word
	VZEROUPPER
	RET

// func orShiftedAVX2(marks, source []uint64, offset int)
TEXT ·orShiftedAVX2(SB), NOSPLIT, $0-56
	MOVQ  marks_base+0(FP), DI
	MOVQ  marks_len+8(FP), CX
	MOVQ  source_base+24(FP), SI
	MOVQ  offset+48(FP), AX
	VMOVQ AX, X2
	NEGQ  AX
	ADDQ  $64, AX
	VMOVQ AX, X3
	JMP   rest

	// Rounds do not overlap: a load must wait if it takes part of a recent store.
four:
	VMOVDQU (SI), Y0
	VMOVDQU 8(SI), Y1
	VPSRLQ  X2, Y0, Y0
	VPSLLQ  X3, Y1, Y1
	VPOR    Y1, Y0, Y0
	VPOR    (DI), Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI

rest:
	SUBQ $4, CX
	JGE  four
	ADDQ $4, CX
	JEQ  done

one:
	VMOVQ  -8(SI)(CX*8), X0
	VMOVQ  (SI)(CX*8), X1
	VPSRLQ X2, X0, X0
	VPSLLQ X3, X1, X1
	VPOR   X1, X0, X0
	VMOVQ  X0, AX
	ORQ    AX, -8(DI)(CX*8)
	DECQ   CX
	JNZ    one

done:
	VZEROUPPER
	RET

// func orSpreadBMI2(marks, source []uint64, x, phase, a, step int64, multiples uint64)
TEXT ·orSpreadBMI2(SB), NOSPLIT, $0-88
	MOVQ marks_base+0(FP), DI
	MOVQ marks_len+8(FP), CX
	MOVQ source_base+24(FP), SI
	MOVQ x+48(FP), R8
	MOVQ phase+56(FP), R9
	MOVQ a+64(FP), R10
	MOVQ multiples+80(FP), R11
	XORL R12, R12

word:
	SHLXQ   R9, R11, DX       // the places in this word
	CMPQ    R9, $64
	CMOVQGE R12, DX
	MOVQ    R8, AX
	SHRQ    $3, AX
	MOVL    R8, BX
	ANDL    $7, BX
	SHRXQ   BX, (SI)(AX*1), AX // at least 57 bits from x on, and a word takes at most 32
	PDEPQ   DX, AX, AX
	ORQ     AX, (DI)
	POPCNTQ DX, DX
	ADDQ    DX, R8
	SUBQ    step+72(FP), R9
	LEAQ    (R9)(R10*1), AX
	CMOVQLT AX, R9
	ADDQ    $8, DI
	DECQ    CX
	JNZ     word
	RET

// func probeBMI1(marks, gaps []uint64, cells []uint8, a int64, stamp uint8)
TEXT ·probeBMI1(SB), NOSPLIT, $0-81
	MOVQ    marks_base+0(FP), DI
	MOVQ    marks_len+8(FP), CX
	MOVQ    gaps_base+24(FP), R8
	MOVQ    cells_base+48(FP), SI
	MOVQ    a+72(FP), R9
	MOVBLZX stamp+80(FP), R12
	MOVQ    R9, R10
	SHLQ    $6, R10
	XORL    R11, R11
	JMP     rest

word:
	MOVQ  (DI), R13
	ANDNQ (R8), R13, DX
	JEQ   next

gap:
	TZCNTQ  DX, AX
	IMULQ   R9, AX
	BLSIQ   DX, BX
	CMPB    R12, (SI)(AX*1)
	CMOVQNE R11, BX
	ORQ     BX, R13
	BLSRQ   DX, DX
	JNE     gap
	MOVQ    R13, (DI)

next:
	ADDQ R10, SI
	ADDQ $8, DI
	ADDQ $8, R8

rest:
	DECQ CX
	JGE  word
	RET
