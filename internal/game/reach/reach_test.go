package reach

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/hands"
	"github.com/reckon/reckon/internal/naive"
)

// missing returns the targets that each of the first hands of a survey's pool cannot make.
func missing(t *testing.T, s *Survey, count int64) (targets [][]int64, err error) {
	batch := s.NewBatch()
	for i := range min(s.pool.Len(), count) {
		batch.Add(s.pool.At(nil, i))
	}
	err = s.Find(t.Context(), batch, nil)
	for i := range batch.Len() {
		targets = append(targets, batch.AppendMissing(nil, i))
		both := slices.Sorted(slices.Values(append(batch.Made(i), targets[i]...)))
		if asked := int(s.asked.high - s.asked.low + 1); len(both) != asked || len(slices.Compact(both)) != asked {
			t.Fatalf("%v, %+v: each of the targets %v must be either made or missing", s.pool.TilesAt(int64(i)), s.rules, s.asked)
		}
	}
	return targets, err
}

// compareWithSearch holds the sweep to the search, which takes each hand and each target by itself.
func compareWithSearch(t *testing.T, pool *hands.Pool, rules expr.Rules, low, high, count int64) {
	t.Helper()
	fast, plain := NewSurvey(pool, rules, low, high), NewSurvey(pool, rules, low, high)
	plain.widest, plain.needsFractions = 0, false
	want, err := missing(t, plain, count)
	if err != nil {
		return // the values are too large for the search
	}
	for range 2 {
		got, err := missing(t, fast, count)
		for i := range got {
			if err != nil || !slices.Equal(got[i], want[i]) {
				t.Fatalf("%v, %+v, %d..%d: missing %v (%v), want %v", pool.TilesAt(int64(i)), rules, low, high, got[i], err, want[i])
			}
		}
		// Tables that are dropped must come back the same.
		fast.bytes.Add(maxBytes)
		fast.makeRoom()
	}
}

func randomRules(r *rand.Rand) expr.Rules {
	rules := expr.Rules{UseAll: r.IntN(2) == 0, Domain: expr.Domain(r.IntN(3)), Ops: expr.AllOps}
	if r.IntN(2) == 0 {
		rules.Ops = expr.Ops(1 + r.IntN(15))
	}
	return rules
}

var rounds = flag.Int("rounds", 200, "how many random pools to compare with the search")

func TestSweepAgainstSearch(t *testing.T) {
	r, count := rand.New(rand.NewPCG(1, 2)), *rounds
	if testing.Short() {
		count /= 5
	}
	for round := range count {
		rules := randomRules(r)
		size, limits, dealt := 2+r.IntN(5), []int64{3, 10, 10, 100, 100, 3000, 1 << 17}, int64(6)
		if round%25 == 0 {
			size, limits, dealt = 7+r.IntN(4), []int64{2, 3}, 2
			if rules.Domain == expr.Rational {
				size = 7 + size%2
			}
		}
		tiles := make([]int64, size+r.IntN(3))
		for i := range tiles {
			tiles[i] = max(1-int64(rules.Domain), 0) + r.Int64N(limits[r.IntN(len(limits))])
		}
		low := r.Int64N([]int64{8, 200, 5000, 300000}[r.IntN(4)]) - 4
		high := low + r.Int64N([]int64{3, 200, 1200}[r.IntN(3)])
		compareWithSearch(t, hands.New(tiles, false, size-r.IntN(5)/4, size), rules, low, high, dealt)
	}
}

// The kernels work in floats, and in words of 64 targets.
func TestSweepAtTheEdgesOfTheKernels(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	edges := []int64{64, 128, 1 << 12, 1 << 16, 1 << 23, 1 << 24, 1 << 31}
	near := func() int64 { return edges[r.IntN(len(edges))] - 3 + r.Int64N(6) }
	for range *rounds {
		rules := randomRules(r)
		rules.Domain = min(rules.Domain, expr.Natural)
		tiles := []int64{near(), 1 + r.Int64N(4), 1 + r.Int64N(4), 1 + r.Int64N(70), 1 + r.Int64N(3), near()}[:3+r.IntN(4)]
		high := near() >> r.IntN(3)
		pool := hands.New(tiles, false, len(tiles)-1, len(tiles))
		compareWithSearch(t, pool, rules, max(high-r.Int64N(140), 0), high, 7)
	}
}

func TestSweepOfManyLargeTiles(t *testing.T) {
	compareWithSearch(t, hands.New([]int64{1, 2, 7, 48, 49, 63, 64, 100}, false, 6, 6), expr.Rules{Ops: expr.AllOps}, 100, 999, 28)
}

func TestSweepAgainstNaive(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for ops := expr.Ops(1); ops <= expr.AllOps; ops++ {
		for variant := range 6 {
			rules := expr.Rules{UseAll: variant&1 != 0, Domain: expr.Domain(variant / 2), Ops: ops}
			game := naive.Game{UseAll: rules.UseAll, Values: [...]string{"positive", "natural", "rational"}[rules.Domain]}
			for op := range expr.Div + 1 {
				if ops.Has(op) {
					game.Ops += op.ASCII()
				}
			}
			for range 4 {
				game.Tiles = append(game.Tiles, max(r.Int64N(7), 1-int64(rules.Domain)))
			}
			const high = 200
			low := -50 * r.Int64N(2)
			pool := hands.New(game.Tiles, false, 4, 4)
			made := map[int64]bool{}
			for tree := range game.Results() {
				if tree.Value.IsInt() {
					made[tree.Value.Num().Int64()] = true
				}
			}
			got, err := missing(t, NewSurvey(pool, rules, low, high), 1)
			for target := low; target <= high; target++ {
				if err != nil || made[target] == slices.Contains(got[0], target) {
					t.Fatalf("%+v: the twin makes %d: %v (%v)", game, target, made[target], err)
				}
			}
		}
	}
}

func TestAddRangeAgainstAdd(t *testing.T) {
	for low := range int64(192) {
		want := make(bitmap, 3)
		for high := low; high < 192; high++ {
			got := make(bitmap, 3)
			got.addRange(low, high)
			if want.add(high); !slices.Equal(got, want) {
				t.Fatalf("%d..%d: got %x, want %x", low, high, got, want)
			}
		}
	}
}

func TestProbeAgainstPortable(t *testing.T) {
	r := rand.New(rand.NewPCG(13, 14))
	for range 500 {
		a, gaps := 2+r.Int64N(9), bitmap{r.Uint64(), 0, r.Uint64() | 1<<63, r.Uint64() | 1}
		cells := make([]uint8, max(64*a*r.Int64N(6)+r.Int64N(2*a+1)-a, 0))
		for i := range cells {
			cells[i] = 1 << r.IntN(2)
		}
		got, want := bitmap{1, 2, 3, 4}, bitmap{1, 2, 3, 4}
		probe(got, gaps, cells, a, 2)
		if probePortable(want, gaps, cells, a, 2); !slices.Equal(got, want) {
			t.Fatalf("%d cells, %d apart: got %x, want %x", len(cells), a, got, want)
		}
	}
}

func TestOrSpreadAgainstPortable(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	for a := int64(2); a < 200; a++ {
		origin, words := r.Int64N(2)*r.Int64N(1000), 1+r.IntN(20)
		source := make(bitmap, int(origin)/64+words+2)
		for i := range source {
			source[i] = r.Uint64()
		}
		got, want := make(bitmap, words), make(bitmap, words)
		orSpread(got, source, origin, a)
		if orSpreadPortable(want, source, origin, a); !slices.Equal(got, want) {
			t.Fatalf("%d from %d: got %x, want %x", a, origin, got, want)
		}
	}
}

func TestMarkWholeAgainstPortable(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		number := func() float64 { return float64(r.Int64N(1<<r.IntN(26)+1) * int64(1-r.IntN(4)/3*2)) }
		var xs fractions
		for range r.IntN(40) {
			xs.nums, xs.dens = append(xs.nums, number()), append(xs.dens, float64(r.IntN(4)))
		}
		h, origin, signed := homography{number(), number(), float64(r.IntN(2)), float64(r.IntN(4))}, float64(r.IntN(200)-100), r.IntN(2) == 0
		var got, want [513]uint8
		markWhole(got[:], 4, origin, xs, &h, signed)
		markWholePortable(want[:], 4, origin, xs, &h, signed)
		if !slices.Equal(got[:512], want[:512]) {
			t.Fatalf("%v of %v from %v, signed %v: got %v, want %v", h, xs, origin, signed, got, want)
		}
	}
}
