package ntt

import (
	"context"
	"math/bits"

	"github.com/reckon/reckon/internal/parallel"
)

// MaxMiddle is the longest x of a middle product. A coefficient is then a sum of
// 2^20 products below 2^126, and so is less than the product of the primes.
const MaxMiddle = 1 << 20

// Middle takes middle products in a ring. It replaces each of one or two x,
// whose length d is a power of two from 32, by
//
//	x[s] = Σ x[j]·y[d+s−j], for j below d
//
// where y is twice as long. Those are the coefficients that a cyclic convolution
// of length 2d does not wrap onto. The scratch space is that of factors of length d.
func (mu *Multiplier) Middle(ctx context.Context, scratch []uint64, m Ring, y []uint64, xs ...[]uint64) error {
	plan, d := mu.plan, len(y)/2
	primes := len(plan.moduli)
	if 2*bits.Len64(m.M)+bits.Len(uint(d-1)) < 2*primeBits {
		primes = 2
	}
	mu.limbs[0] = y
	copy(mu.limbs[1:], xs)
	r := residues{scratch, 2 * d}
	if err := mu.convolve(ctx, r, len(xs), primes); err != nil {
		return err
	}
	high, low := bits.Mul64(prime0, prime1)
	weight1, weight2 := prime0%m.M, bits.Rem64(high, low, m.M)
	if primes == 2 {
		weight2 = 0 // the third digit is 0, and garner's is made from what was left in scratch
	}
	width := min(d, leafSize)
	return parallel.Tasks(ctx, len(mu.convolution.buffers), len(xs)*d/width, func(_, task int) {
		term, from := task*width/d, task*width%d
		x, v0, v1, v2 := xs[term][from:][:width], r.of(term, 0)[d+from:][:width], r.of(term, 1)[d+from:][:width], r.of(term, 2)[d+from:][:width]
		plan.kernels.garner(&plan.moduli, &plan.factors[bits.TrailingZeros(uint(2*d))], v0, v1, v2)
		plan.kernels.plainDigits(v0, v1, v2)
		for i := range x {
			high, low := addProduct(0, v0[i], v1[i], weight1)
			x[i] = m.Reduce(addProduct(high, low, v2[i], weight2))
		}
	})
}
