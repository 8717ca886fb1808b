package rational

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/trees"
)

// The searches of this package are held to package naive by the tests of package solve.

func TestScansAgainstPortable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	key := func() float64 { return float64(r.IntN(60)) / float64(1+r.IntN(23)) }
	passed := 0
	for range 20000 {
		low := float64(r.IntN(100))
		w, b, n := window{key(), low, low + float64(r.IntN(3))}, key(), r.IntN(30)
		keys := make([]float64, n+scanPadding)
		for i := range keys {
			if keys[i] = key() * float64(1-2*r.IntN(2)); i >= n {
				keys[i] = math.NaN()
			}
		}
		keys = keys[:n]
		got, want := [2]int{w.scan(keys), w.scanTwoSteps(b, keys)}, [2]int{w.scanPortable(keys), w.scanTwoStepsPortable(b, keys)}
		if got != want {
			t.Fatalf("%+v with %v over %v: got %v, want %v", w, b, keys, got, want)
		}
		passed += one(want[0] < n)
	}
	if passed < 500 {
		t.Errorf("only %d scans found anything", passed)
	}
}

// randomResult works the tiles together at random. It fails on a division by zero.
func randomResult(r *rand.Rand, tiles []expr.Value) (expr.Value, bool) {
	if len(tiles) == 1 {
		return tiles[0], true
	}
	cut := 1 + r.IntN(len(tiles)-1)
	x, xOK := randomResult(r, tiles[:cut])
	y, yOK := randomResult(r, tiles[cut:])
	if !xOK || !yOK {
		return x, false
	}
	return expr.Apply(expr.Op(r.IntN(4)), x, y)
}

// Tiles that are large and nearly equal are where floats round and cancel.
func TestFiltersLoseNoResult(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var h hand
	served := 0
	for i := range 12000 {
		tiles := make([]expr.Value, 3+one(i%3 > 0)+one(i%10 == 1)+one(i%30 == 1))
		base := 1 + r.Int64N(1<<r.IntN(52/(len(tiles)-1)))
		for i := range tiles {
			tiles[i] = expr.Whole(base*r.Int64N(2) + r.Int64N(4))
		}
		result, ok := randomResult(r, tiles)
		if h.reset(tiles, expr.Rules{UseAll: true, Domain: expr.Rational, Ops: expr.AllOps}, result.Num < 0); !ok || !h.serves(result) {
			continue
		}
		served++
		if h.AppendSteps(nil, trees.Part{Set: h.bySize[len(tiles)][0], Value: result}) == nil {
			t.Fatalf("no step makes %v from %v", result, tiles)
		}
		if result.Den > 1 {
			continue
		}
		if _, size := h.nearest(result.Num, len(tiles), 0); size == 0 {
			t.Fatalf("the sweep misses %v from %v", result, tiles)
		}
	}
	if served < 4000 {
		t.Errorf("only %d hands were served", served)
	}
}
