// Package ntt multiplies huge natural numbers by number-theoretic transforms.
//
// A number is a slice of limbs, least first, in a base above 2^59 and up to 2^60
// that is a multiple of 2^18: 10^18 gives decimal digits with no conversion. The
// limbs are convolved modulo three primes, and the Chinese remainder theorem gives
// the exact coefficients. The inner loops come in two sets for any processor, one
// for AVX2 and NEON, and one for AVX-512 IFMA. The build tag purego leaves out the
// last two.
package ntt

import (
	"context"
	"math/bits"

	"github.com/reckon/reckon/internal/parallel"
)

const (
	// MaxLength is the most limbs in a product, and twice the most in a factor.
	MaxLength = 1 << 26
	// Grain divides the length of every operand.
	Grain = 8

	minLength = 8 * Grain // the last pass over each half needs Grain nodes of four words
	maxTerms  = 2
	baseZeros = 18 // the low bits of a base that must be zero, as they are in 10^18
)

// A Plan holds the tables for products up to some length. It is safe for
// concurrent use.
type Plan struct {
	kernels  kernels
	moduli   [3]modulus
	down, up [3]twiddles
	factors  [][6]uint64
	carrier  carrier
}

// NewPlan prepares for factors of up to longest limbs in the given base. It takes
// time in proportion to longest, up to a millisecond.
func NewPlan(base uint64, longest int) *Plan { return newPlan(fastestKernels(), base, longest) }

func newPlan(k kernels, base uint64, longest int) *Plan {
	length := lengthFor(longest)
	if base <= 1<<59 || base > 1<<60 || base%(1<<baseZeros) != 0 || length > MaxLength {
		panic("ntt: base or length out of range")
	}
	plan := &Plan{kernels: k, carrier: newCarrier(base)}
	for i, p := range [3]uint64{prime0, prime1, prime2} {
		plan.moduli[i] = newModulus(p)
		m := &plan.moduli[i]
		root := m.power(nonSquare, (p-1)/uint64(length))
		plan.down[i] = newTwiddles(k, m, root, length)
		plan.up[i] = newTwiddles(k, m, m.power(root, uint64(length-1)), length)
	}
	plan.factors = garnerFactors(k, &plan.moduli, length)
	return plan
}

// lengthFor returns the length of the transform for factors of up to longest limbs.
func lengthFor(longest int) int { return max(minLength, 2<<bits.Len(uint(longest-1))) }

// Scratch returns how many words Mul needs for terms whose factors have up to
// longest limbs: each term's residues for all primes, and the shared factor's
// for one at a time.
func Scratch(longest, terms int) int { return (3*terms + 1) * lengthFor(longest) }

// A Term asks for Z = X·y + Add, where Z is as long as X and y together, and Add
// is no longer than y.
type Term struct{ Z, X, Add []uint64 }

// A Multiplier works out one Mul at a time.
type Multiplier struct {
	plan        *Plan
	convolution convolution
	operands    [1 + maxTerms][]uint64
	limbs       [1 + maxTerms][]uint64
}

// Multiplier returns a multiplier that uses the given number of goroutines.
func (p *Plan) Multiplier(workers int) *Multiplier {
	return &Multiplier{plan: p, convolution: convolution{kernels: p.kernels, buffers: make([]workspace, workers)}}
}

// Mul works out one or two terms, and transforms their shared factor y only
// once. Any Z may overlap y, any X, and its own Add. The second Add is read only
// after the first Z is written.
func (m *Multiplier) Mul(ctx context.Context, scratch, y []uint64, terms ...Term) error {
	longest := len(y)
	m.limbs[0] = y
	for i, term := range terms {
		m.limbs[1+i] = term.X
		longest = max(longest, len(term.X))
	}
	r := residues{scratch, lengthFor(longest)}
	if err := m.convolve(ctx, r, len(terms), len(m.plan.moduli)); err != nil {
		return err
	}
	for i, term := range terms {
		clear(term.Z[copy(term.Z, term.Add):])
		if err := m.recombine(ctx, term.Z, r.of(i, 0), r.of(i, 1), r.of(i, 2)); err != nil {
			return err
		}
	}
	return nil
}

// residues lays out the scratch space: first the shared factor, then the terms.
type residues struct {
	scratch []uint64
	length  int
}

func (r residues) of(term, prime int) []uint64 {
	return r.scratch[(1+3*term+prime)*r.length:][:r.length]
}

// convolve multiplies the first of m.limbs by each of the terms after it, modulo
// x^length − 1 and each of the first primes.
func (m *Multiplier) convolve(ctx context.Context, r residues, terms, primes int) error {
	plan, c := m.plan, &m.convolution
	for prime := range primes {
		c.m, c.down, c.up = &plan.moduli[prime], &plan.down[prime], &plan.up[prime]
		c.operands = append(m.operands[:0], r.scratch[:r.length])
		for i := range terms {
			c.operands = append(c.operands, r.of(i, prime))
		}
		if err := c.run(ctx, m.limbs[:]); err != nil {
			return err
		}
	}
	return nil
}

// recombine adds to z the number whose coefficients have the given residues.
func (m *Multiplier) recombine(ctx context.Context, z, x0, x1, x2 []uint64) error {
	plan := m.plan
	if len(z) <= leafSize {
		plan.recombineStrip(z, x0, x1, x2, 0)
		return nil
	}
	overflows := make([]overflow, (len(z)+leafSize-1)/leafSize)
	err := parallel.Tasks(ctx, len(m.convolution.buffers), len(overflows), func(_, strip int) {
		overflows[strip] = plan.recombineStrip(z, x0, x1, x2, strip*leafSize)
	})
	if err != nil {
		return err
	}
	for strip, s := range overflows[:len(overflows)-1] {
		plan.carrier.propagate(z[(strip+1)*leafSize:], s)
	}
	return nil
}

func (p *Plan) recombineStrip(z, x0, x1, x2 []uint64, from int) overflow {
	to := min(from+leafSize, len(z))
	factors := &p.factors[bits.TrailingZeros(uint(len(x0)))]
	p.kernels.garner(&p.moduli, factors, x0[from:to], x1[from:to], x2[from:to])
	return p.kernels.carry(&p.carrier, z[from:to], x0[from:], x1[from:], x2[from:])
}
