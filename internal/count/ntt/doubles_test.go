//go:build (amd64 || arm64) && !purego

package ntt

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Real products seldom come near the bounds in the proof. This gives each loop
// values at those bounds, and holds it against the portable one.
func TestDoublesAtTheirBounds(t *testing.T) {
	if !slices.Contains(kernelSets(), kernelSet{doubles{}, true}) {
		t.Skip("this processor lacks the instructions")
	}
	const stride, logWords = 4, 6 // the shortest transform, whose multiply comes nearest to its bound
	const words, nodes = 1 << logWords, 1 << logWords / (4 * stride)
	r, vectors, plain := rand.New(rand.NewPCG(7, 8)), newPlan(doubles{}, binary, words), newPlan(portable{}, binary, words)
	for round := range 600 {
		prime := round % 3
		m := &vectors.moduli[prime]
		residue := func(x float64) uint64 { return uint64(int64(x)%int64(m.p)+int64(m.p)) % m.p }
		// extremes returns the same residues as doubles and, times 2^shift, as integers.
		extremes := func(bound float64, shift uint64) (vector, integers []uint64) {
			factor := m.power(2, shift)
			for range words {
				x := (math.Floor(bound*m.float) - float64(r.IntN(1<<(30+round%15)))) * float64(1-2*r.IntN(2))
				vector, integers = append(vector, math.Float64bits(x)), append(integers, m.times(residue(x), factor))
			}
			return vector, integers
		}
		w, plainW := extremes(0.55, 64)
		y, plainY := extremes(1.83, portable{}.productShift(logWords)-doubles{}.productShift(logWords))
		limbs := randomLimbs(r, 1<<63, words)
		limbs[0], limbs[1] = 0, 1<<63-1

		for _, c := range []struct {
			name    string
			in, out float64
			run     func(p *Plan, x, w, y []uint64)
		}{
			{"scale", 0.55, 0.55, func(p *Plan, x, w, _ []uint64) { p.kernels.scale(m, x, x, w[0]) }},
			{"load", 0, 1.13, func(p *Plan, x, _, _ []uint64) { p.kernels.load(m, x, x, limbs) }},
			{"forward2", 1.83, 1.83, func(p *Plan, x, w, _ []uint64) { p.kernels.forward2(m, x, stride, stride, w[:2*nodes]) }},
			{"forward4", 1.83, 1.83, func(p *Plan, x, w, _ []uint64) { p.kernels.forward4(m, x, stride, stride, w[:nodes], w[nodes:]) }},
			{"multiply", 1.83, 1.02, func(p *Plan, x, _, y []uint64) {
				c := &convolution{kernels: p.kernels, m: m, down: &p.down[prime], up: &p.up[prime], operands: [][]uint64{y, x}}
				c.multiply(c, passOver(0, words/4, 4), new(workspace))
			}},
			{"inverse4", 1.5, 1.5, func(p *Plan, x, w, _ []uint64) { p.kernels.inverse4(m, x, stride, stride, w[:nodes], w[nodes:]) }},
			{"inverse2", 1.5, 3, func(p *Plan, x, _, _ []uint64) { p.kernels.inverse2(m, x, words/2, words/2, p.up[prime].low[:1]) }},
		} {
			got, want := extremes(c.in, 0)
			c.run(vectors, got, w, y)
			c.run(plain, want, plainW, plainY)
			for i, word := range got {
				if x := math.Float64frombits(word); x != math.Trunc(x) || math.Abs(x) > c.out*m.float || residue(x) != want[i]%m.p {
					t.Fatalf("%s gives %.1f, which is %.2f times the prime; want %d modulo it", c.name, x, x/m.float, want[i]%m.p)
				}
			}
		}
	}
}
