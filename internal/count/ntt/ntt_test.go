package ntt

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

const decimal, binary = 1e18, 1 << 60

// eachKernelSet runs a test with every set of kernels, and skips those that this
// processor lacks.
func eachKernelSet(t *testing.T, test func(*testing.T, kernels)) {
	for _, set := range kernelSets() {
		t.Run(fmt.Sprintf("%T", set.kernels), func(t *testing.T) {
			if !set.available {
				t.Skip("this processor lacks the instructions")
			}
			test(t, set.kernels)
		})
	}
}

func randomLimbs(r *rand.Rand, base uint64, n int) []uint64 {
	limbs := make([]uint64, n)
	for i := range limbs {
		limbs[i] = r.Uint64N(base)
	}
	return limbs
}

func valueOf(limbs []uint64, base uint64) *big.Int {
	if len(limbs) == 1 {
		return new(big.Int).SetUint64(limbs[0])
	}
	half := len(limbs) / 2
	value := new(big.Int).SetUint64(base)
	value.Exp(value, big.NewInt(int64(half)), nil).Mul(value, valueOf(limbs[half:], base))
	return value.Add(value, valueOf(limbs[:half], base))
}

// mulAdd returns x·y + add.
func mulAdd(t *testing.T, k kernels, base uint64, workers int, x, y, add []uint64) []uint64 {
	t.Helper()
	longest, z := max(len(x), len(y)), make([]uint64, len(x)+len(y))
	m := newPlan(k, base, longest).Multiplier(workers)
	if err := m.Mul(t.Context(), make([]uint64, Scratch(longest, 1)), y, Term{z, x, add}); err != nil {
		t.Fatal(err)
	}
	if most := slices.Max(z); most >= base {
		t.Fatalf("%d by %d limbs: limb %d is past the base", len(x), len(y), most)
	}
	return z
}

// lengthsAround returns the lengths of factors on both sides of every power of
// two up to most. Every threshold of the package is such a power.
func lengthsAround(most int) (lengths []int) {
	for n := 2 * Grain; n <= most; n *= 2 {
		lengths = append(lengths, n-Grain, n, n+Grain)
	}
	return lengths
}

func TestMulAgainstBig(t *testing.T) {
	eachKernelSet(t, func(t *testing.T, k kernels) {
		r := rand.New(rand.NewPCG(1, 2))
		for _, base := range []uint64{decimal, binary, 1<<59 + 1<<baseZeros} {
			for i, n := range lengthsAround(2 * leafSize) {
				x, y := randomLimbs(r, base, n), randomLimbs(r, base, n-Grain*r.IntN(n/Grain))
				add := randomLimbs(r, base, len(y))
				want := valueOf(x, base)
				want.Mul(want, valueOf(y, base)).Add(want, valueOf(add, base))
				if valueOf(mulAdd(t, k, base, 1+i%2, x, y, add), base).Cmp(want) != 0 {
					t.Errorf("base %d: %d by %d limbs is wrong", base, len(x), len(y))
				}
			}
		}
	})
}

// With B^n − 1 for all three operands every coefficient is as large as can be,
// and the result, B^2n − B^n, sends a carry through half of its limbs.
func TestMulAllNines(t *testing.T) {
	lengths := lengthsAround(stripSize)
	if !testing.Short() {
		lengths = append(lengthsAround(4*tableLength), taskSize+Grain)
	}
	eachKernelSet(t, func(t *testing.T, k kernels) {
		for i, n := range lengths {
			base := [2]uint64{decimal, binary}[i%2]
			nines := slices.Repeat([]uint64{base - 1}, n)
			if !slices.Equal(mulAdd(t, k, base, 1+i%4, nines, nines, nines), append(make([]uint64, n), nines...)) {
				t.Errorf("base %d: %d limbs is wrong", base, n)
			}
		}
	})
}

// Past the reach of math/big, a product must be right modulo a prime that the
// kernels know nothing of.
func TestLongProducts(t *testing.T) {
	check := newModulus(1<<61 - 1)
	residue := func(limbs []uint64) (r uint64) {
		for _, limb := range slices.Backward(limbs) {
			r = (check.times(r, decimal) + limb) % check.p
		}
		return r
	}
	lengths := lengthsAround(4 * tableLength)
	if testing.Short() {
		lengths = lengths[len(lengths)-1:] // the first at which every set goes past its table of twiddles
	}
	eachKernelSet(t, func(t *testing.T, k kernels) {
		r := rand.New(rand.NewPCG(3, 4))
		for i, n := range lengths {
			x, y := randomLimbs(r, decimal, n), randomLimbs(r, decimal, n)
			if residue(mulAdd(t, k, decimal, 5-i%5, x, y, nil)) != check.times(residue(x), residue(y)) {
				t.Errorf("%d limbs is wrong", n)
			}
		}
	})
}

func TestMiddleAgainstSums(t *testing.T) {
	eachKernelSet(t, func(t *testing.T, k kernels) {
		r := rand.New(rand.NewPCG(9, 10))
		for _, d := range []int{32, 64, 2 * stripSize} {
			for _, m := range []uint64{1, 1e9 + 7, 1<<42 - 1, 1<<46 - 1, 1<<63 - 1} {
				x, y := randomLimbs(r, m, d), randomLimbs(r, m, 2*d)
				got, largest := slices.Clone(x), slices.Repeat([]uint64{m - 1}, d)
				err := newPlan(k, binary, d).Multiplier(2).Middle(t.Context(), make([]uint64, Scratch(d, 2)), NewRing(m), y, got, largest)
				for _, s := range []int{0, r.IntN(d), d - 1} {
					var want, wantLargest uint64
					for j := range x {
						plain := modulus{p: m}
						want, wantLargest = (want+plain.times(x[j], y[d+s-j]))%m, (wantLargest+plain.times(m-1, y[d+s-j]))%m
					}
					if err != nil || got[s] != want || largest[s] != wantLargest {
						t.Errorf("modulo %d, coefficient %d of %d is wrong; error %v", m, s, d, err)
					}
				}
			}
		}
	})
}

func TestTwoTermsInPlace(t *testing.T) {
	eachKernelSet(t, func(t *testing.T, k kernels) {
		const left, right = 2048, 904
		r := rand.New(rand.NewPCG(5, 6))
		p, q := randomLimbs(r, decimal, left+right), randomLimbs(r, decimal, left+right)
		wantP := mulAdd(t, k, decimal, 1, p[:left], p[left:], nil)
		wantQ := mulAdd(t, k, decimal, 1, q[:left], p[left:], q[left:])
		err := newPlan(k, decimal, left).Multiplier(2).Mul(t.Context(), make([]uint64, Scratch(left, 2)), p[left:],
			Term{p, p[:left], nil}, Term{q, q[:left], q[left:]})
		if err != nil || !slices.Equal(p, wantP) || !slices.Equal(q, wantQ) {
			t.Errorf("the terms differ from those worked out apart; error %v", err)
		}
	})
}

func TestMulStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	const n = 4 * leafSize
	z := make([]uint64, 2*n)
	err := NewPlan(decimal, n).Multiplier(2).Mul(ctx, make([]uint64, Scratch(n, 1)), z[n:], Term{z, z[:n], nil})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// TestPrimes checks what the comments claim of the constants.
func TestPrimes(t *testing.T) {
	product := big.NewInt(1)
	for _, p := range []uint64{prime0, prime1, prime2} {
		m, asBig := newModulus(p), new(big.Int).SetUint64(p)
		if !asBig.ProbablyPrime(0) || p%MaxLength != 1 || 1<<primeBits-p > 1<<31 || m.power(nonSquare, p/2) != p-1 {
			t.Errorf("%#x will not do", p)
		}
		if off := math.FMA(m.float, m.reciprocal, -1); math.Abs(off) > 0x1p-56 {
			t.Errorf("the reciprocal of %#x is off by %g", p, off)
		}
		product.Mul(product, asBig)
	}
	if largest := new(big.Int).Lsh(big.NewInt(MaxLength/2), 120); product.Cmp(largest) <= 0 {
		t.Error("a coefficient can pass the product of the primes")
	}
}

func BenchmarkMul(b *testing.B) {
	for _, set := range kernelSets() {
		k := set.kernels
		for _, n := range []int{1 << 5, 1 << 7, 1 << 10, 1 << 13, 1 << 16, 1 << 20} {
			b.Run(fmt.Sprintf("%T/%d", k, n), func(b *testing.B) {
				if !set.available {
					b.Skip("this processor lacks the instructions")
				}
				r := rand.New(rand.NewPCG(1, 2))
				x, y, z := randomLimbs(r, decimal, n), randomLimbs(r, decimal, n), make([]uint64, 2*n)
				m, scratch := newPlan(k, decimal, n).Multiplier(1), make([]uint64, Scratch(n, 2))
				for b.Loop() {
					if err := m.Mul(b.Context(), scratch, y, Term{z, x, nil}, Term{z, x, y}); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(len(z)), "ns/limb")
			})
		}
	}
}
