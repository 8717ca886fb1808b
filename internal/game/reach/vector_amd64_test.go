//go:build !purego

package reach

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/hands"
)

func TestKernelsAgainstPortable(t *testing.T) {
	if !hasVectors {
		t.Skip("this processor has no AVX2")
	}
	defer func() { hasVectors = true }()
	r := rand.New(rand.NewPCG(7, 8))
	for range 300 {
		rules := expr.Rules{UseAll: r.IntN(2) == 0, Domain: expr.Domain(r.IntN(2)), Ops: min(expr.Ops(1+r.IntN(40)), expr.AllOps)}
		tiles := make([]int64, 2+r.IntN(5))
		for i := range tiles {
			tiles[i] = 1 - int64(rules.Domain) + r.Int64N([]int64{10, 10, 100, 5000, 1 << 25}[r.IntN(5)])
		}
		low := r.Int64N([]int64{8, 1000, 66000}[r.IntN(3)])
		high := low + 1 + r.Int64N([]int64{100, 2000, 66000}[r.IntN(3)])
		pool := hands.New(tiles, false, len(tiles), len(tiles))
		var gaps [2][]int64
		for i := range gaps {
			hasVectors = i == 0
			s := NewSurvey(pool, rules, low, high)
			if !s.isSettledByWholes(pool.At(nil, 0)) {
				continue // the search would take too long over so many targets
			}
			found, err := missing(t, s, 1)
			if gaps[i] = found[0]; err != nil {
				t.Fatal(err)
			}
		}
		if !slices.Equal(gaps[0], gaps[1]) {
			t.Fatalf("%v, %+v, %d..%d: the kernels leave other gaps", tiles, rules, low, high)
		}
	}
}
