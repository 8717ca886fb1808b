package shrink

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/naive"
)

// The bounds hold for any number of tiles, so the twin can test them on a few.
func TestNoResultIsNearerThanTheBound(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	tight := 0
	for range 1500 {
		rules := expr.Rules{UseAll: r.IntN(2) == 0, Domain: expr.Domain(r.IntN(3)), Ops: expr.Ops(1 + r.IntN(15))}
		rules.Negate = game.CanNegate(rules) && r.IntN(2) == 0
		twin := naive.Game{UseAll: rules.UseAll, Values: game.DomainNames[rules.Domain], Negate: rules.Negate}
		for op := range expr.Div + 1 {
			if rules.Ops.Has(op) {
				twin.Ops += op.ASCII()
			}
		}
		p, lowest, factor := game.Puzzle{Rules: rules}, 1-r.Int64N(1+int64(rules.Domain*rules.Domain)), 1+r.Int64N(3)
		for range 3 {
			tile := expr.Reduced(factor*(lowest+r.Int64N(5)), 1+int64(rules.Domain/2)*(r.Int64N(8)/7))
			p.Tiles, twin.Fractions = append(p.Tiles, tile), append(twin.Fractions, big.NewRat(tile.Num, tile.Den))
		}
		results := slices.Collect(twin.Results())
		for _, target := range []int64{-5000, -r.Int64N(20), r.Int64N(20), r.Int64N(100), 5000} {
			p.Target = expr.Whole(target)
			_, distance := naive.Nearest(slices.Values(results), target)
			if least := leastDistance(&p); distance != nil && least > distance.Int64() {
				t.Fatalf("%+v: the bound is %d, but a result is %v away", p, least, distance)
			} else if distance != nil && least > 0 && least == distance.Int64() {
				tight++
			}
		}
	}
	if tight < 1000 {
		t.Errorf("only %d misses were proven", tight)
	}
}

// BenchmarkGivingUp shows how well work is counted: each operation is meant to take 100 ms.
func BenchmarkGivingUp(b *testing.B) {
	for _, domain := range []expr.Domain{expr.Positive, expr.Rational} {
		for name, tiles := range map[string][]int64{
			"ones":     slices.Repeat([]int64{1}, 100),
			"ordinary": {18, 86, 52, 32, 20, 56, 97, 65, 13, 9, 10, 15, 32},
			"huge":     slices.Repeat([]int64{1 << 40, 1e12, 999_999_999_989}, 7),
		} {
			p := game.Puzzle{Target: expr.Whole(987_654_321_987_653), Tiles: game.Wholes(tiles), MaxWork: 100_000_000,
				Rules: expr.Rules{UseAll: true, Domain: domain, Ops: expr.AllOps}}
			b.Run(game.DomainNames[domain]+"/"+name, func(b *testing.B) {
				for b.Loop() {
					if _, err := Best(b.Context(), p); err != game.ErrGaveUp {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
