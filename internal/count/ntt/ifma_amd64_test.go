//go:build !purego

package ntt

import (
	"math/rand/v2"
	"testing"
)

// Real products seldom come near the bounds in the proof. This gives each pass
// values at those bounds, and holds it against the portable one.
func TestIFMAAtItsBounds(t *testing.T) {
	if fastestKernels() != (ifma{}) {
		t.Skip("this processor lacks the instructions")
	}
	const stride, nodes, low52 = Grain, 1024, 1<<52 - 1
	r, m := rand.New(rand.NewPCG(7, 8)), newModulus(prime2)
	// extremes returns values near 0 and near the bound, with and without rubbish above them.
	extremes := func(bound float64) (vector, plain []uint64) {
		for range 4 * stride * nodes {
			x := r.Uint64N(1 << r.IntN(30))
			if r.IntN(2) == 0 {
				x = uint64(bound*prime2) - 1 - x
			}
			vector, plain = append(vector, x|r.Uint64()<<52), append(plain, x%prime2)
		}
		return vector, plain
	}
	var w, plainW []uint64
	for range 3 * nodes {
		c := 1 + r.Uint64N(prime2-1)
		w, plainW = append(w, ifma{}.constant(&m, c)), append(plainW, portable{}.constant(&m, c))
	}
	y, plainY := extremes(5.01)
	for i := range plainY {
		plainY[i] = m.times(plainY[i], 1<<(portable{}.productShift(0)-ifma{}.productShift(0)))
	}
	for _, c := range []struct {
		name    string
		in, out float64
		run     func(k kernels, x, w, y []uint64)
	}{
		{"forward2", 5.01, 5.01, func(k kernels, x, w, _ []uint64) { k.forward2(&m, x, stride, stride, w[:2*nodes]) }},
		{"forward4", 5.01, 5.01, func(k kernels, x, w, _ []uint64) { k.forward4(&m, x, stride, stride, w[:nodes], w[nodes:]) }},
		{"multiply", 5.01, 2, func(k kernels, x, _, y []uint64) {
			if k == (ifma{}) {
				multiplyIFMA(&m, x, y)
			} else {
				multiplyValues(&m, x, y)
			}
		}},
		{"inverse4", 2, 2, func(k kernels, x, w, _ []uint64) { k.inverse4(&m, x, stride, stride, w[:nodes], w[nodes:]) }},
		{"inverse2", 2, 2, func(k kernels, x, _, _ []uint64) {
			k.inverse2(&m, x, len(x)/2, len(x)/2, []uint64{k.constant(&m, 1)})
		}},
	} {
		got, want := extremes(c.in)
		c.run(ifma{}, got, w, y)
		c.run(portable{}, want, plainW, plainY)
		for i, word := range got {
			if x := word & low52; float64(x) >= c.out*prime2 || x%prime2 != want[i]%prime2 {
				t.Fatalf("%s gives %d, want %d modulo the prime", c.name, x, want[i]%prime2)
			}
		}
	}
}
