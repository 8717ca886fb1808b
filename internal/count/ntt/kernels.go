package ntt

import (
	"math/bits"
	"runtime"
	"slices"
)

// kernels are the inner loops of the transform. Each set stores a residue in a
// word in a form of its own, so words must never pass from one set to another.
//
// A pass works on consecutive nodes of the tree described in transform.go, one
// for each twiddle in w. A node is 2 or 4 rows of stride words, and the pass
// touches the first width columns of every row. A pass of radix 4 is two of
// radix 2, and takes the twiddles of the nodes' children in next.
//
// Lengths and widths are multiples of Grain, but for the last two passes of radix 4,
// whose rows have 4 words and 1. Those take whole nodes, 32 words or a multiple, and
// may leave their values in any order that their inverses undo. The last is made only
// by a set whose multiply calls byValues.
type kernels interface {
	// constant returns the form of c < m.p as a twiddle or a factor of garner.
	constant(m *modulus, c uint64) uint64
	// scale sets dst to the constants in src times the constant c.
	scale(m *modulus, dst, src []uint64, c uint64)
	// load sets both low and high to the residues of the limbs.
	load(m *modulus, low, high, limbs []uint64)

	forward2(m *modulus, x []uint64, stride, width int, w []uint64)
	forward4(m *modulus, x []uint64, stride, width int, w, next []uint64)
	// multiply multiplies the nodes of p, which have four words, in each later operand by those in the first.
	// The product comes out times 4, as it would from a forward and an inverse pass, and over 2^productShift.
	multiply(c *convolution, p pass, buffer *workspace)
	productShift(logLength int) uint64
	inverse4(m *modulus, x []uint64, stride, width int, w, next []uint64)
	// inverse2 is used only for the root, whose twiddle is 1. Its results go straight to garner, so they
	// need not be reduced.
	inverse2(m *modulus, x []uint64, stride, width int, w []uint64)

	// garner replaces residues modulo the three primes by the digits
	//
	//	v0 = c[0]·x0                     mod p0
	//	v1 = c[1]·x1 + c[2]·v0           mod p1
	//	v2 = c[3]·x2 + c[4]·v0 + c[5]·v1 mod p2
	garner(m *[3]modulus, c *[6]uint64, x0, x1, x2 []uint64)
	// plainDigits turns the digits from the set's own form into integers from 0, each below its prime.
	plainDigits(v0, v1, v2 []uint64)
	// carry adds the coefficients that garner gave to the limbs of z, as if nothing
	// came before them.
	carry(c *carrier, z, v0, v1, v2 []uint64) overflow
}

type kernelSet struct {
	kernels
	available bool // on this processor
}

// kernelSets returns every set in this build, the fastest first.
func kernelSets() []kernelSet {
	if runtime.GOARCH == "wasm" || bits.UintSize == 32 {
		return []kernelSet{{narrow{}, true}, {portable{}, true}}
	}
	return append(vectorSets(), kernelSet{portable{}, true}, kernelSet{narrow{}, true})
}

func fastestKernels() kernels {
	sets := kernelSets()
	return sets[slices.IndexFunc(sets, func(set kernelSet) bool { return set.available })].kernels
}
