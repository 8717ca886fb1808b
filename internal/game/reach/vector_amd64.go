//go:build !purego

package reach

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

// hasVectors is a variable so that tests can compare both ways.
var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

func markWhole(cells []uint8, stamp uint8, origin float64, xs fractions, h *homography, signed bool) {
	if !hasVectors || len(xs.nums) < 4 {
		markWholePortable(cells, stamp, origin, xs, h, signed)
		return
	}
	kept := ^uint64(0)
	if !signed {
		kept >>= 1
	}
	markWholeAVX2(cells, origin, xs.nums, xs.dens, h, kept, stamp)
}

// markWholeAVX2 needs at least four values. It keeps only some bits of each result.
//
//go:noescape
func markWholeAVX2(cells []uint8, origin float64, nums, dens []float64, h *homography, kept uint64, stamp uint8)

func orShifted(marks, source []uint64, offset int) {
	if hasVectors {
		orShiftedAVX2(marks, source[:len(marks)+1], offset)
	} else {
		orShiftedPortable(marks, source, offset)
	}
}

func orSpread(marks, source bitmap, origin, a int64) {
	if !hasVectors {
		orSpreadPortable(marks, source, origin, a)
		return
	}
	multiples := uint64(1)
	for shift := a; shift < 64; shift *= 2 {
		multiples |= multiples << shift
	}
	x := (origin + a - 1) / a
	orSpreadBMI2(marks, source, x, x*a-origin, a, 64%a, multiples)
}

// orSpreadBMI2 puts the bits of source from x on into every a-th place of marks from phase on. The step is
// 64 mod a, and multiples has every a-th bit of a word. It reads eight bytes from the byte of each x.
//
//go:noescape
func orSpreadBMI2(marks, source []uint64, x, phase, a, step int64, multiples uint64)

func probe(marks, gaps bitmap, cells []uint8, a int64, stamp uint8) {
	var words int64 // those that have a cell for every bit
	if hasVectors {
		words = min(int64(len(cells))/(64*a), int64(len(marks)))
		probeBMI1(marks[:words], gaps, cells, a, stamp)
	}
	probePortable(marks[words:], gaps[words:], cells[words*64*a:], a, stamp)
}

//go:noescape
func probeBMI1(marks, gaps []uint64, cells []uint8, a int64, stamp uint8)

func pack(marks []uint64, cells []uint8, stamp uint8) {
	if hasVectors && len(marks) > 0 {
		packAVX2(marks, cells[:64*len(marks)], bits.LeadingZeros8(stamp))
	} else {
		packPortable(marks, cells, stamp)
	}
}

// The kernels over pairs take two whole lists at once, because each short loop of lines.go ends in a mispredicted
// branch. The functions below return false if their kernel cannot be used, and the caller then runs those loops.

// exactInFloats is where whole numbers stop being exact in the 32-bit floats of the kernels.
const exactInFloats = 1 << 24

// suitsVectors reports whether all that is wanted has a cell, and every cell is for a number that is exact in a float.
func (c *accumulator) suitsVectors() bool {
	return hasVectors && c.want.high < c.end && c.end < exactInFloats
}

// putAllSums gathers each x + a and |x − a|, for rising xs and as.
func (c *accumulator) putAllSums(xs, as []uint32) bool {
	if !c.takesVectors || !c.add || !c.subtract {
		return false
	}
	sumsAVX2(c, xs, as)
	return true
}

// putAllProducts gathers each x × a, for rising xs and as.
func (c *accumulator) putAllProducts(xs, as []uint32) bool {
	if c.takesVectors {
		productsAVX2(c, xs, as)
	}
	return c.takesVectors
}

// putAllQuotients gathers each x ÷ a that is whole, for rising xs and as. The kernel divides in floats,
// which is exact for an x below 2^24: a quotient that is not whole is at least 1/a from a whole
// number, and is rounded by less than x/a × 2^−24.
//
// Either all xs are that small, or the others give too much for a cell.
func (c *accumulator) putAllQuotients(xs, as []uint32) bool {
	if !c.takesVectors || largestOf(xs) >= exactInFloats && largestOf(as)*(c.end+1) >= exactInFloats {
		return false
	}
	quotientsAVX2(c, xs, as)
	return true
}

// putAllDividends gathers each a ÷ x that is whole, for rising xs and as.
func (c *accumulator) putAllDividends(xs, as []uint32) bool {
	if !c.takesVectors || largestOf(as) >= exactInFloats {
		return false
	}
	dividendsAVX2(c, xs, as)
	return true
}

// putAnyQuotients is putAllQuotients for one a, and xs in any order.
func (c *accumulator) putAnyQuotients(xs, a []uint32) bool {
	if !c.takesVectors || largestOf(a)*(c.end+1) >= exactInFloats {
		return false
	}
	anyQuotientsAVX2(c, xs, a)
	return true
}

//go:noescape
func sumsAVX2(c *accumulator, xs, as []uint32)

//go:noescape
func productsAVX2(c *accumulator, xs, as []uint32)

//go:noescape
func quotientsAVX2(c *accumulator, xs, as []uint32)

//go:noescape
func dividendsAVX2(c *accumulator, xs, as []uint32)

//go:noescape
func anyQuotientsAVX2(c *accumulator, xs, as []uint32)

//go:noescape
func packAVX2(marks []uint64, cells []uint8, shift int)

//go:noescape
func orShiftedAVX2(marks, source []uint64, offset int)
