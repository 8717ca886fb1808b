package ntt

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// edgeCoefficient returns a number below 2^145 that is near an edge: of that range, of a limb, or of one of Garner's
// digits, whether those are taken from 0 or with a sign.
func edgeCoefficient(r *rand.Rand, base uint64) *big.Int {
	radices := [][2]uint64{{base, base}, {prime0, prime1}, {1 << 60, 1 << 60}}[r.IntN(3)]
	x := new(big.Int)
	if r.IntN(4) > 0 {
		x.Lsh(big.NewInt(1), uint([]int{145, 145, 98 + r.IntN(48)}[r.IntN(3)]))
	}
	for _, radix := range radices {
		x.Quo(x, new(big.Int).SetUint64(radix))
	}
	if x.Sign() > 0 {
		x.Sub(x, big.NewInt(1))
	}
	for _, radix := range slices.Backward(radices[:]) {
		digit := []uint64{0, r.Uint64N(3), radix/2 - 1 + r.Uint64N(3), radix - 1, r.Uint64N(radix)}[r.IntN(5)]
		x.Mul(x, new(big.Int).SetUint64(radix)).Add(x, new(big.Int).SetUint64(digit))
	}
	return x
}

// Only the longest products have coefficients near 2^145, so this makes up their residues.
func TestRecombineAtTheEdges(t *testing.T) {
	eachKernelSet(t, func(t *testing.T, k kernels) {
		const logLength, n = 5, 1 << 5
		r := rand.New(rand.NewPCG(11, 12))
		for _, base := range []uint64{decimal, binary, 1<<59 + 1<<baseZeros} {
			plan := newPlan(k, base, n)
			for range 200 {
				z, want := make([]uint64, n+Grain), new(big.Int)
				residues := [3][]uint64{make([]uint64, n), make([]uint64, n), make([]uint64, n)}
				for i := n - 1; i >= 0; i-- {
					x := edgeCoefficient(r, base)
					z[i] = []uint64{0, base - 1, r.Uint64N(base)}[r.IntN(3)]
					want.Mul(want, new(big.Int).SetUint64(base)).Add(want, x).Add(want, new(big.Int).SetUint64(z[i]))
					for prime, m := range plan.moduli {
						residues[prime][i] = new(big.Int).Mod(x, new(big.Int).SetUint64(m.p)).Uint64()
					}
				}
				for prime, x := range residues {
					m := &plan.moduli[prime]
					factor := m.over(n, m.power(2, k.productShift(logLength))) // which a transform leaves in its result
					for i := range x {
						x[i] = m.times(x[i], factor)
					}
					k.load(m, x, x, x)
				}
				plan.carrier.propagate(z[n:], plan.recombineStrip(z[:n], residues[0], residues[1], residues[2], 0))
				if slices.Max(z) >= base || valueOf(z, base).Cmp(want) != 0 {
					t.Fatalf("base %d: got the limbs %d for %d", base, z, want)
				}
			}
		}
	})
}
