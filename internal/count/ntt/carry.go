package ntt

import "math/bits"

// A carrier turns coefficients v0 + p0·v1 + p0·p1·v2 into limbs.
type carrier struct {
	base       uint64
	low, high  uint64    // p0·p1 = low + high·base
	reciprocal uint64    // 2^123 / base
	shares     [3]uint64 // p0, low and high, times 2^52 / base
	floats     floatWeights
}

// floatWeights are a carrier's numbers as doubles. All but the reciprocal of the base are exact.
type floatWeights struct{ base, reciprocal, prime0, lowLessOne, high float64 }

func newCarrier(base uint64) carrier {
	high, low := bits.Mul64(prime0, prime1)
	high, low = bits.Div64(high, low, base)
	reciprocal, _ := bits.Div64(1<<59, 0, base)
	c := carrier{base: base, low: low, high: high, reciprocal: reciprocal}
	c.floats = floatWeights{float64(base), 1 / float64(base), prime0, float64(low - 1), float64(high)}
	for i, weight := range [...]uint64{prime0, low, high} {
		c.shares[i], _ = bits.Div64(weight>>12, weight<<52, base)
	}
	return c
}

// An overflow is what a run of limbs owes to the limb after it: carry + high·v2. The carry may be negative, but that
// sum never is.
type overflow struct {
	carry int64
	v2    uint64
}

// scalarCarry gives a set of kernels its carry, a column at a time.
type scalarCarry struct{}

// A column's total t is below 2^110. Its quotient is estimated from the top 62
// bits, and falls short of t/base by less than 1.001. The remainder and the
// carry from the left, below 2^51, so stay under twice the base, and are under
// the base itself 99 times in 100: no column need wait for the one before.
func (scalarCarry) carry(c *carrier, z, v0, v1, v2 []uint64) overflow {
	v0, v1, v2 = v0[:len(z)], v1[:len(z)], v2[:len(z)]
	var carry, previous uint64
	for i, limb := range z {
		high, low := bits.Mul64(v1[i], prime0)
		high, low = addProduct(high, low, previous, c.high)
		previous = v2[i]
		high, low = addProduct(high, low, previous, c.low)
		low, overflow := bits.Add64(low, v0[i]+limb, 0)
		high, _ = bits.Add64(high, 0, overflow)

		quotient, _ := bits.Mul64(high<<16|low>>48, c.reciprocal)
		quotient >>= 11
		limb = low - quotient*c.base + carry
		carry = quotient
		for limb >= c.base {
			limb -= c.base
			carry++
		}
		z[i] = limb
	}
	return overflow{int64(carry), previous}
}

func addProduct(high, low, a, b uint64) (uint64, uint64) {
	h, l := bits.Mul64(a, b)
	low, overflow := bits.Add64(low, l, 0)
	high, _ = bits.Add64(high, h, overflow)
	return high, low
}

// ripple brings into range limbs that are out of it by less than the base, and returns the carry from the last.
func (c *carrier) ripple(z []uint64) (carry int64) {
	for i, limb := range z {
		sum := int64(limb) + carry
		if carry = sum >> 63; sum >= int64(c.base) {
			carry = 1
		}
		z[i] = uint64(sum - carry*int64(c.base))
	}
	return carry
}

// propagate adds an overflow to the limbs that follow it.
func (c *carrier) propagate(z []uint64, s overflow) {
	high, low := addProduct(uint64(s.carry>>63), uint64(s.carry), s.v2, c.high)
	for i := 0; high|low != 0; i++ {
		high, low = addProduct(high, low, z[i], 1)
		low, z[i] = bits.Div64(high, low, c.base)
		high = 0
	}
}
