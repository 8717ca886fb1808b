package search

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// Package solve holds this package to internal/naive. These tests are for hands too large for that.

func rounds(n int) int {
	if testing.Short() {
		return n / 8
	}
	return n
}

// allValues returns what each mask of tiles makes, by every step of every split.
func allValues(tiles []int64, rules expr.Rules) []map[expr.Value]bool {
	made := make([]map[expr.Value]bool, 1<<len(tiles))
	for mask := 1; mask < len(made); mask++ {
		made[mask] = map[expr.Value]bool{}
		if mask&(mask-1) == 0 {
			made[mask][expr.Whole(tiles[bits.TrailingZeros(uint(mask))])] = true
		}
		for left := (mask - 1) & mask; left != 0; left = (left - 1) & mask {
			for x := range made[left] {
				for y := range made[mask^left] {
					for op := range expr.Div + 1 {
						if v, ok := expr.Apply(op, x, y); ok && rules.Ops.Has(op) && rules.Domain.Holds(v) {
							made[mask][v] = true
						}
					}
				}
			}
		}
	}
	return made
}

// Each question goes to a new hand, which has no tables to hide a wrong cut.
func TestChainsLoseNoValue(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range rounds(80) {
		rules := expr.Rules{UseAll: true, Domain: expr.Domain(r.IntN(3)), Ops: min(expr.Ops(1+r.IntN(22)), expr.AllOps)}
		tiles, limit := make([]int64, 6-int(rules.Domain)/2), []int64{3, 6, 30}[r.IntN(3)]
		for i := range tiles {
			tiles[i] = max(r.Int64N(limit), 1-int64(rules.Domain))
		}
		made := allValues(tiles, rules)[1<<len(tiles)-1]
		for range 30 {
			p := &game.Puzzle{Target: expr.Whole(r.Int64N(4<<r.IntN(12)) - 2), Tiles: game.Wholes(tiles), Rules: rules}
			want := int64(-1)
			for v := range made {
				if d := p.Distance(v); v.Den == 1 && (want < 0 || d < want) {
					want = d
				}
			}
			w := newHand(t.Context(), p, true).newWalker()
			for s := range w.costs {
				if set(s).size() > 2 && r.IntN(4) > 0 {
					w.costs[s].recheck = math.MaxInt64 // it never gets a spare table
				}
			}
			got := int64(-1)
			if found := w.nearest(p.Target.Num, game.Farthest); found != nil {
				got = found.distance()
			}
			if got != want {
				t.Fatalf("%+v: got distance %d, want %d", p, got, want)
			}
		}
	}
}

func TestExactPassChangesNoAnswer(t *testing.T) {
	p := &game.Puzzle{Tiles: game.Wholes([]int64{2, 2, 2, 2, 3, 3, 3, 3, 5, 5, 5}), Rules: expr.Rules{Ops: 1<<expr.Add | 1<<expr.Mul}}
	w := newHand(t.Context(), p, false).newWalker()
	// Near the highest result, 162,000, most targets take ten tiles or more, or are missed.
	for target := int64(18000); target <= 162000; target += 1500 {
		want, size := rank(math.MaxInt64), 0
		for _, s := range slices.Concat(w.bySize[:]...) {
			for _, v := range w.table(s).keys {
				if r := rank(2 * max(v-target, target-v)); r < want {
					want, size = r, s.size()
				}
			}
		}
		got := newHand(t.Context(), p, false).newWalker().nearest(target, game.Farthest)
		if got.rank&^1 != want || got.path[0].set.size() != size {
			t.Fatalf("%d: got %v of %d tiles, want distance %d with %d", target, got.result, got.path[0].set.size(), want/2, size)
		}
	}
}

// The forward search builds every table, and cuts nothing.
func TestLargeHandsAgainstForwardSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range rounds(48) {
		p := game.Puzzle{Target: expr.Whole(r.Int64N([]int64{50, 5000, 300000}[r.IntN(3)]) - 5)}
		p.Rules = expr.Rules{UseAll: r.IntN(2) == 0, Domain: expr.Domain(r.IntN(3)), Ops: min(expr.Ops(1+r.IntN(30)), expr.AllOps)}
		count := 7
		if p.Rules.Domain == expr.Rational && bits.OnesCount8(uint8(p.Rules.Ops)) > 2 {
			count = 6
		}
		for range count {
			p.Tiles = append(p.Tiles, expr.Whole(max(r.Int64N(16), 1-int64(p.Rules.Domain))))
		}
		w, distance, tiles := newHand(t.Context(), &p, true).newWalker(), int64(-1), 0
		for _, s := range slices.Concat(w.bySize[p.LeastTiles():]...) {
			table := w.table(s)
			for i := range table.keys {
				if v := table.value(i); v.Den == 1 && (distance < 0 || p.Distance(v) < distance) {
					distance, tiles = p.Distance(v), s.size()
				}
			}
		}
		tree, err := Best(t.Context(), p)
		if distance < 0 && err == game.ErrNone {
			continue
		}
		if err != nil || p.Distance(tree.Value) != distance || int(tree.Tiles) != tiles {
			t.Fatalf("%+v: got %v, %v; want distance %d with %d tiles", p, tree, err, distance, tiles)
		}
	}
}
