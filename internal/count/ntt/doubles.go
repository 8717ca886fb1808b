//go:build (amd64 || arm64) && !purego

package ntt

import (
	"math"
	"math/bits"
)

// doubles is the set of kernels for arm64, and for x86 processors with AVX2 and FMA. Their vectors cannot multiply
// 64-bit integers, but a fused multiply-add recovers the whole product of two doubles. So a word holds a residue as a
// double whose value is an integer, of either sign. No result is ever approximate:
//
// # Lemma
//
// Let p be one of the primes, and let a and b be integers with |a·b| = t·p², t ≤ 3.9. Compute
//
//	h = a·b                  rounded
//	l = a·b − h              fused
//	q = h·(1/p)              to the nearest integer
//	r = (h − q·p) + l        fused, then an addition
//
// Then r = a·b − q·p exactly, and |r| ≤ (1/2 + t/7.5)·p.
//
// Proof. h is an integer, and l, the rounding error of a product, is always
// representable. AVX2 finds q by a fused addition of 1.5·2^52, which lands where
// doubles are 1 apart, as |h/p| < 2^51. NEON first rounds the product to a double.
// That rounding and the one of h are each by a factor within 1 ± 2^−53, and for
// these primes the one of 1/p is within 1 ± 2^−56, as TestPrimes checks. So
// |q − a·b/p| ≤ 1/2 + t·2^49·2.13·2^−53, which gives the bound on r. Last,
// h − q·p = r − l and r are integers below 2^53, so neither is rounded. ∎
//
// Reducing a lone a, with h = a and l = 0, leaves at most 0.51p in the same way.
//
// # Bounds
//
// In units of p, and in absolute value:
//
//   - A constant, such as a twiddle, is at most 0.55. So is the product of two, as t ≤ 0.31.
//   - load splits a limb at bit 49, and multiplies the upper part, below 2^15, by
//     2^49 − p < 2^31. The sum of the parts is at most 1.13.
//   - Forward values are at most 1.83. A pass reduces its first row to 0.51 and
//     adds one product of 1.83 and 0.55, at most 0.635, and one of 1.83 + 0.635 and
//     0.55, at most 0.681.
//   - multiply gives at most 1.02, as its own comment shows.
//   - Inverse values are at most 1.5. In a pass, the sum of all four rows is
//     reduced. A product has t ≤ 6 · 0.55 = 3.3 and is at most 0.94. The one
//     row left is the sum of two products of 3 and 0.55: at most 1.44.
//   - inverse2 only adds and subtracts, and gives at most 3.
//   - garner reduces v0 and v2 to 0.51. v1 has t ≤ 3.51 · 0.5 and is at most 0.74.
//
// Sums stay below 6p < 2^52, so they are exact too.
type doubles struct{}

func (doubles) productShift(logLength int) uint64 { return uint64(logLength) }

func (doubles) constant(m *modulus, c uint64) uint64 {
	if c > m.p/2 {
		return math.Float64bits(-float64(m.p - c))
	}
	return math.Float64bits(float64(c))
}

func (doubles) scale(m *modulus, dst, src []uint64, c uint64) { scaleDoubles(m, dst, src, &c) }
func (doubles) load(m *modulus, low, high, limbs []uint64)    { loadDoubles(m, low, high, limbs) }

func (doubles) forward2(m *modulus, x []uint64, stride, width int, w []uint64) {
	forward2Doubles(m, x, stride, width, w, nil)
}

func (doubles) inverse2(m *modulus, x []uint64, stride, width int, w []uint64) {
	inverse2Doubles(m, x, stride, width, w, nil)
}

func (doubles) forward4(m *modulus, x []uint64, stride, width int, w, next []uint64) {
	forward4Doubles(m, x, stride, width, w, next)
}

func (doubles) inverse4(m *modulus, x []uint64, stride, width int, w, next []uint64) {
	inverse4Doubles(m, x, stride, width, w, next)
}

// multiply multiplies nodes of four words as polynomials, because splitting them further would mix the lanes of a
// vector. A node is a polynomial in X modulo X^4 − c, where c is its parent's twiddle, negated for the second child.
// The product x·y is the sum of x[j] times X^j·y, for j from 0 to 3. Multiplying y by X moves its words up one place,
// and the top one wraps round to the bottom, times c. So wrapDoubles stores c·y and y side by side, and X^j·y is the
// four words from place 4 − j.
//
// wrapDoubles also divides y by a quarter of the transform's length, which spares garner three products. The length is
// at least 64, so that constant is at most p/16 in absolute value. By the lemma, y is then at most 0.516p and c·y at
// most 0.538p, and any four words of the two add up to at most 2.13p.
//
// A sum of four products is therefore at most 1.83·2.13·p² < 3.9p² < 2^100. The products are added to 1.5·2^101, where
// doubles are 2^49 apart, and a fused multiply-add recovers each rounding error, an integer of at most 2^48. The sum is
// thus exactly H + L, where H is a multiple of 2^49 and L, the sum of the errors, is at most 2^50. The lemma applies
// with H + L, rounded, for h: it gives q, and r = (H − q·p) + L is exact and at most 1.02p.
func (k doubles) multiply(c *convolution, p pass, buffer *workspace) {
	from, to := 4*p.first, 4*(p.first+p.count)
	w := c.down.of(k, c.m, p.first/2, p.count/2, buffer.w[:])
	scale := k.constant(c.m, c.m.overPowerOfTwo(bits.TrailingZeros(uint(len(c.operands[0])/4))))
	if len(buffer.wrapped) < 2*(to-from) {
		buffer.wrapped = make([]uint64, 2*(to-from))
	}
	wrapDoubles(c.m, buffer.wrapped, c.operands[0][from:to], w, &scale)
	for _, x := range c.operands[1:] {
		multiplyDoubles(c.m, x[from:to], buffer.wrapped)
	}
}

// garner leaves its digits as doubles of either sign. As multiply has divided by the length, c[0] is 1, and c[1] and
// c[3] are the negatives of c[2] and c[4].
func (doubles) garner(m *[3]modulus, c *[6]uint64, x0, x1, x2 []uint64) {
	garnerDoubles(m, c, x0, x1, x2)
}

// plainDigits adds its prime to each negative digit, and takes 1 from the next digit to make up for it.
func (doubles) plainDigits(v0, v1, v2 []uint64) {
	for i := range v0 {
		d0 := int64(math.Float64frombits(v0[i]))
		d1 := int64(math.Float64frombits(v1[i])) + d0>>63
		d2 := int64(math.Float64frombits(v2[i])) + d1>>63
		v0[i], v1[i], v2[i] = uint64(d0+d0>>63&prime0), uint64(d1+d1>>63&prime1), uint64(d2+d2>>63&prime2)
	}
}

// carry divides the total of each column by the base B. The division is exact, and does not wait for the column before.
//
// A coefficient is from 0 to 2^145, and |v0 + p0·v1| < 0.75·p0·p1. So the v2 that makes up the coefficient is from 0
// to 1.01·2^47, and garner finds it, because no other number of its residue is within 0.51·p2 of zero. As p0·p1 is
// low + high·B, a coefficient leaves v2·high to the next column. With u for the v2 of the column before, the total is
//
//	v2·(low − 1) + v1·p0 + u·high + v0 + v2
//
// Call a multiple of 2^18 coarse. A coarse number below 2^71 is exact as a double, and rounding a larger one leaves it
// coarse. newPlan demands that B be coarse. So is low − 1, as the primes are 1 modulo 2^26, which is why the total is
// written with it. divideDoubles takes three steps.
//
//   - It divides the first term by B as in the lemma. The quotient is below 2^48 and is off by less than 0.6, so the
//     remainder R is coarse and below B.
//   - It adds the next two terms, together below 2^98, to 1.5·2^99, where doubles are 2^47 apart. That gives a coarse
//     sum S. A fused multiply-add recovers each rounding error, an integer of at most 2^46. With v0 and v2 these make
//     an integer below 2^50.
//   - The quotient of S + R by B is below 2^39, so its roundings leave it off by less than 0.501. S less that
//     multiple of B is coarse and below 2B, and so is exact, as is its sum with R.
//
// The whole remainder is thus within 0.51·B of zero. settleDoubles adds the limb, brings the sum into range by adding
// or taking one B, and adds the quotient of the column before. That is below 2^49, so it seldom puts a limb out of
// range. When it does, ripple goes over the limbs once more.
func (doubles) carry(c *carrier, z, v0, v1, v2 []uint64) overflow {
	var last [2][4]int64
	divideDoubles(c, v0[:len(z)], v1, v2)
	settleDoubles(c, z, v0, v1, &last)
	carry, signs := last[0][3], last[1]
	if signs[0]|signs[1]|signs[2]|signs[3] < 0 {
		carry += c.ripple(z)
	}
	return overflow{carry, uint64(math.Float64frombits(v2[len(z)-1]))}
}

//go:noescape
func scaleDoubles(m *modulus, dst, src []uint64, c *uint64)

//go:noescape
func loadDoubles(m *modulus, low, high, limbs []uint64)

//go:noescape
func wrapDoubles(m *modulus, wrapped, y, w []uint64, scale *uint64)

//go:noescape
func multiplyDoubles(m *modulus, x, wrapped []uint64)

//go:noescape
func forward2Doubles(m *modulus, x []uint64, stride, width int, w, next []uint64)

//go:noescape
func inverse2Doubles(m *modulus, x []uint64, stride, width int, w, next []uint64)

//go:noescape
func forward4Doubles(m *modulus, x []uint64, stride, width int, w, next []uint64)

//go:noescape
func inverse4Doubles(m *modulus, x []uint64, stride, width int, w, next []uint64)

//go:noescape
func garnerDoubles(m *[3]modulus, c *[6]uint64, x0, x1, x2 []uint64)

//go:noescape
func divideDoubles(c *carrier, v0, v1, v2 []uint64)

//go:noescape
func settleDoubles(c *carrier, z, rests, quotients []uint64, last *[2][4]int64)
