//go:build !purego

package ntt

import "math/bits"

// ifma is the set of kernels for x86 processors with AVX-512 IFMA, which gives the
// low or the high 52 bits of a product of two 52-bit numbers, eight at a time. It
// reads only the low 52 bits of a word, so those hold the value, and whatever
// gathers above them is left there.
//
// A constant w, from 1, is stored as w′ = ⌊w·2^52/p⌋, which gives back w as
// high(w′·p) + 1. By Shoup's method, for any x < 2^52,
//
//	x·w − high(x·w′)·p
//
// is at least 0 and below 2p. Reducing a lone x takes ⌊x/2^49⌋·p from it, and
// leaves less than 1.01p, as p is within 2^35 of 2^49.
//
// # Bounds
//
// Whatever is multiplied or reduced must be below 8p < 2^52. In units of p:
//
//   - Forward values are below 5.01. A pass reduces its first row, and each of its
//     two levels adds at most 2. The second level multiplies values below 7.01.
//   - multiply is Montgomery's. It gives less than 5.01²/8 + 1, and reduces that.
//   - Inverse values are below 2. A sum or difference of four is below 8, and each
//     row that leaves a pass is a product or is reduced.
type ifma struct{}

func (ifma) constant(m *modulus, c uint64) uint64 {
	quotient, _ := bits.Div64(c>>12, c<<52, m.p)
	return quotient
}

func (ifma) productShift(int) uint64 { return 52 }

func (ifma) scale(m *modulus, dst, src []uint64, c uint64) { scaleIFMA(m, dst, src, c) }
func (ifma) load(m *modulus, low, high, limbs []uint64)    { loadIFMA(m, low, high, limbs) }

func (ifma) multiply(c *convolution, p pass, buffer *workspace) { c.byValues(p, buffer, multiplyIFMA) }

func (ifma) forward2(m *modulus, x []uint64, stride, width int, w []uint64) {
	forward2IFMA(m, x, stride, width, w)
}

func (ifma) inverse2(m *modulus, x []uint64, stride, width int, w []uint64) {
	inverse2IFMA(m, x, stride, width, w)
}

func (ifma) forward4(m *modulus, x []uint64, stride, width int, w, next []uint64) {
	switch stride {
	case 1:
		forwardLastIFMA(m, x, w, next)
	case 4:
		forwardPairsIFMA(m, x, w, next)
	default:
		forward4IFMA(m, x, stride, width, w, next)
	}
}

func (ifma) inverse4(m *modulus, x []uint64, stride, width int, w, next []uint64) {
	switch stride {
	case 1:
		inverseLastIFMA(m, x, w, next)
	case 4:
		inversePairsIFMA(m, x, w, next)
	default:
		inverse4IFMA(m, x, stride, width, w, next)
	}
}

func (ifma) garner(m *[3]modulus, c *[6]uint64, x0, x1, x2 []uint64) { garnerIFMA(m, c, x0, x1, x2) }

func (ifma) plainDigits(v0, v1, v2 []uint64) {}

// carry estimates the quotient of a column by the base from each of its three
// products, and falls short by less than 9/8 for each. With the limb, v0 and the
// quotient from the left, the remainder is then below five times the base, and so
// its low 64 bits are all of it. Taking the base out of that passes at most 4 to the
// next column, which all but never brings that one to the base.
func (ifma) carry(c *carrier, z, v0, v1, v2 []uint64) overflow {
	carry, ripples := carryIFMA(c, z, v0, v1, v2)
	if ripples {
		carry += c.ripple(z)
	}
	return overflow{carry, v2[len(z)-1]}
}

//go:noescape
func scaleIFMA(m *modulus, dst, src []uint64, c uint64)

//go:noescape
func loadIFMA(m *modulus, low, high, limbs []uint64)

//go:noescape
func multiplyIFMA(m *modulus, x, y []uint64)

//go:noescape
func forward2IFMA(m *modulus, x []uint64, stride, width int, w []uint64)

//go:noescape
func inverse2IFMA(m *modulus, x []uint64, stride, width int, w []uint64)

//go:noescape
func forward4IFMA(m *modulus, x []uint64, stride, width int, w, next []uint64)

//go:noescape
func inverse4IFMA(m *modulus, x []uint64, stride, width int, w, next []uint64)

//go:noescape
func forwardPairsIFMA(m *modulus, x, w, next []uint64)

//go:noescape
func inversePairsIFMA(m *modulus, x, w, next []uint64)

//go:noescape
func forwardLastIFMA(m *modulus, x, w, next []uint64)

//go:noescape
func inverseLastIFMA(m *modulus, x, w, next []uint64)

//go:noescape
func garnerIFMA(m *[3]modulus, c *[6]uint64, x0, x1, x2 []uint64)

//go:noescape
func carryIFMA(c *carrier, z, v0, v1, v2 []uint64) (carry int64, ripples bool)
