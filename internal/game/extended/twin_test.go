package extended

import (
	"math/rand/v2"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/naive"
)

// randomHand mixes extras, values, order, operators, zeros and repeated tiles. Most
// hands with extras have three tiles, as the twin takes up to seconds for four.
func randomHand(r *rand.Rand) game.Puzzle {
	rules := expr.Rules{UseAll: true, Domain: expr.Domain(r.IntN(3)), Ops: expr.AllOps, InOrder: r.IntN(2) == 0}
	rules.With = [...]expr.Extras{0, expr.AllExtras, 1 << r.IntN(6), expr.Extras(r.IntN(64)), expr.Extras(r.IntN(64))}[r.IntN(5)]
	rules.InOrder = rules.InOrder || rules.With == 0
	if r.IntN(3) == 0 {
		rules.Ops = expr.Ops(1 + r.IntN(15))
	}
	rules.Negate = rules.Domain == expr.Rational && rules.Ops.Has(expr.Add) && rules.Ops.Has(expr.Sub) && r.IntN(3) > 0
	most := 5
	if rules.With != 0 {
		most = 3
	}
	if r.IntN(4) == 0 && MaxTiles(rules) > 6 {
		most++
	}
	p := game.Puzzle{Rules: rules}
	limit := [...]int64{3, 5, 10, 10, 26, 101, 1 << 11, 1 << 11}[r.IntN(8)]
	for range max(1+r.IntN(most), 1+r.IntN(most), 1+r.IntN(most)) {
		tile := r.Int64N(limit)
		switch {
		case rules.Domain == expr.Positive:
			tile++
		case rules.Domain == expr.Rational && r.IntN(12) == 0:
			tile = -tile
		}
		if rules.With != 0 && r.IntN(40) == 0 {
			tile = [...]int64{1 << 52, 1 << 26, 3 << 25, 1e15, 1e8}[r.IntN(5)]
		}
		p.Tiles = append(p.Tiles, expr.Whole(tile))
	}
	return p
}

func twinOf(p game.Puzzle) naive.Game {
	twin := naive.Game{UseAll: p.Rules.UseAll, Values: [...]string{"positive", "natural", "rational"}[p.Rules.Domain], InOrder: p.Rules.InOrder, Negate: p.Rules.Negate}
	for _, tile := range p.Tiles {
		twin.Tiles = append(twin.Tiles, tile.Num)
	}
	for op := range expr.Div + 1 {
		if p.Rules.Ops.Has(op) {
			twin.Ops += op.ASCII()
		}
	}
	twin.With = p.Rules.With.String()
	return twin
}

// Small hands are mostly settled by a sweep, so each direction is held to the twin by itself.
// Package solve holds the whole engine to it.
func TestBackwardAndForwardAgainstTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		p := randomHand(r)
		want := map[int64]bool{}
		for tree := range twinOf(p).Results() {
			want[tree.Value.Num().Int64()] = true
		}
		s := newSolver(t.Context(), &p)
		root, swept := s.roots[0], map[int64]bool{}
		s.sweep(true, func(_ *set, v int64) bool { swept[v] = true; return true })
		if len(swept) != len(want) {
			t.Fatalf("%+v: the sweep has %d results, and the twin %d", p, len(swept), len(want))
		}
		for v := range want {
			for _, v := range []int64{v, v + 1, -v} {
				root.asked = 0 // or it would get a table
				if got := s.allows(expr.Whole(v)) && s.makes(part{root, expr.Whole(v)}); got != want[v] || swept[v] != want[v] {
					t.Fatalf("%+v: %d is made: backward %t, forward %t, by the twin %t", p, v, got, swept[v], want[v])
				}
			}
		}
	}
}
