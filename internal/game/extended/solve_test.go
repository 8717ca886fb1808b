package extended

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

func TestFourFours(t *testing.T) {
	for without, want := range map[expr.Extras]int64{0: 113, expr.Recurring: 73, expr.Recurring | expr.Decimal: 39} {
		rules := foursRules
		rules.With &^= without
		made, err := Reach(t.Context(), wholes(4, 4, 4, 4), rules, 0, 130)
		if err != nil || made[want-1] != want-1 || made[want] == want || without == 0 && len(made) != 130 {
			t.Errorf("%+v: got %v, %v; want %d to be the first that is missing", rules, made, err, want)
		}
	}
}

func TestTrainGame(t *testing.T) {
	solvable := 0
	for n := range int64(10_000) {
		if _, err := Best(t.Context(), game.Puzzle{Target: expr.Whole(10), Tiles: wholes(n/1000, n/100%10, n/10%10, n%10), Rules: trainRules, Exact: true}); err == nil {
			solvable++
		}
	}
	if solvable != 5878 {
		t.Errorf("%d hands can be solved, want 5878", solvable)
	}
}

func TestBest(t *testing.T) {
	with := func(extras expr.Extras) expr.Rules {
		return expr.Rules{UseAll: true, Domain: expr.Rational, Ops: expr.AllOps, With: extras}
	}
	for _, c := range []struct {
		game.Puzzle
		want string
	}{
		{game.Puzzle{Target: expr.Whole(24), Tiles: wholes(3, 3, 8, 8), Rules: foursRules}, "8 / (3 - 8 / 3)"}, // plain, however hard
		{game.Puzzle{Target: expr.Whole(2), Tiles: wholes(256, 4), Rules: expr.Rules{Ops: expr.AllOps, With: expr.Root}}, "sqrt(4)"},
		{game.Puzzle{Target: expr.Whole(720), Tiles: wholes(9), Rules: foursRules}, "(sqrt(9)!)!"},
		{game.Puzzle{Target: expr.Whole(6), Tiles: wholes(0, 0, 0), Rules: foursRules}, "(0! + 0! + 0!)!"},
		{game.Puzzle{Target: expr.Value{Num: 1, Den: 25}, Exact: true, Tiles: wholes(4, 0), Rules: with(expr.Concat | expr.Decimal)}, ".04"},
		{game.Puzzle{Target: expr.Whole(8), Tiles: []expr.Value{{Num: 1, Den: 2}, expr.Whole(-3)}, Rules: with(expr.Power)}, "(1/2) ^ (-3)"},
		{game.Puzzle{Target: expr.Whole(44), Tiles: wholes(4, 4), Rules: with(expr.Concat)}, "44"},
		{game.Puzzle{Target: expr.Whole(44), Tiles: wholes(4, 4), Rules: with(expr.Concat), Results: 1}, "4 * 4"},
		{game.Puzzle{Target: expr.Whole(1<<53 - 1), Tiles: wholes(2, 53, 1), Rules: expr.Rules{Ops: expr.AllOps, With: expr.Power}}, "2 ^ (53 - 1)"},
		// Without its brackets this would pass the bound on the way.
		{game.Puzzle{Target: expr.Whole(1 << 52), Tiles: wholes(1<<51, 6, 3), Rules: expr.Rules{UseAll: true, Ops: expr.AllOps, With: expr.Concat, InOrder: true}}, "2251799813685248 * (6 / 3)"},
	} {
		if tree, err := Best(t.Context(), c.Puzzle); err != nil || tree.String() != c.want {
			t.Errorf("%+v: got %v, %v; want %s", c.Puzzle, tree, err, c.want)
		}
	}
}

// The twin cannot take hands this large, but the two directions share little.
func TestBackwardAgainstForwardOnLargeHands(t *testing.T) {
	inOrder, countdown := trainRules, expr.Rules{Ops: expr.AllOps, With: expr.Power | expr.Concat}
	inOrder.With = expr.Power | expr.Concat
	for _, p := range []game.Puzzle{
		{Tiles: wholes(9, 4, 3, 0), Rules: foursRules},
		{Tiles: wholes(1, 2, 3, 4, 5, 6, 7), Rules: inOrder},
		{Tiles: wholes(100, 75, 25, 6, 3), Rules: countdown},
	} {
		const low, high = 5000, 5200
		s, swept := newSolver(t.Context(), &p), map[int64]bool{}
		var probed []int64
		for v := int64(low); v < high; v++ {
			if s.probe(&game.Puzzle{Target: expr.Whole(v)}, 0).set != nil {
				probed = append(probed, v)
			}
		}
		s.sweep(true, func(_ *set, v int64) bool {
			if low <= v && v < high {
				swept[v] = true
			}
			return true
		})
		if len(probed) != len(swept) || len(probed) == 0 || len(probed) == high-low || slices.ContainsFunc(probed, func(v int64) bool { return !swept[v] }) {
			t.Errorf("%+v: backward %v, forward %v", p, probed, swept)
		}
	}
}

func TestOverflowIsRefused(t *testing.T) {
	p := game.Puzzle{Target: expr.Whole(1), Tiles: wholes(1<<50, 1<<50, 1<<50), Rules: trainRules}
	if tree, err := Best(t.Context(), p); !errors.Is(err, game.ErrOverflow) {
		t.Errorf("got %v, %v", tree, err)
	}
}

func TestBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p := game.Puzzle{Target: expr.Whole(987_654_321), Tiles: wholes(9, 4, 3, 8, 7), Rules: foursRules}
	tree, err := Best(ctx, p)
	if !errors.Is(err, context.Canceled) || tree == nil || tree.Tiles != 5 || expr.Parse(tree.String()).Value != tree.Value {
		t.Errorf("Best: got %v, %v", tree, err)
	}
	if trees, err := All(ctx, p); !errors.Is(err, context.Canceled) || len(trees) != 1 {
		t.Errorf("All: got %v, %v", trees, err)
	}
	if made, err := Reach(ctx, p.Tiles, p.Rules, 0, 100); !errors.Is(err, context.Canceled) {
		t.Errorf("Reach: got %v, %v", made, err)
	}
}
