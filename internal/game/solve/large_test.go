package solve

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/search"
	"github.com/reckon/reckon/internal/naive"
)

// checkLarge works a tree again in the twin's arithmetic, and counts its tiles.
func checkLarge(t *testing.T, p game.Puzzle, tree *expr.Node) {
	t.Helper()
	twin, left := newTrial(t, p).twin, slices.Clone(p.Tiles)
	var work func(n *expr.Node) *naive.Tree
	work = func(n *expr.Node) *naive.Tree {
		if n == nil {
			return nil
		} else if i := slices.Index(left, n.Value); n.Left == nil && i >= 0 {
			left = slices.Delete(left, i, i+1)
			return &naive.Tree{Value: ratOf(n.Value), Tiles: 1}
		} else if n.Left == nil {
			t.Fatalf("%+v: %v has a %v too many", p, tree, n)
		}
		step := twin.Step("+-*/^r!n"[n.Op], work(n.Left), work(n.Right))
		if step == nil || step.Value.Cmp(ratOf(n.Value)) != 0 || step.Tiles != int(n.Tiles) {
			t.Fatalf("%+v: %v has the bad step %v", p, tree, n)
		}
		return step
	}
	shown := p.Solution(tree).Shown()
	if work(shown); p.Rules.UseAll && len(left) > 0 || tree.Value != p.Target && (p.Exact || tree.Value.Den != 1) {
		t.Fatalf("%+v: %v is no result", p, tree)
	}
	if again := expr.Parse(shown.String()); again == nil || again.Value != tree.Value {
		t.Fatalf("%v cannot be read back", shown)
	}
}

func TestLargeHandsAreLegalAndRepeatable(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	for range rounds(200) {
		p := randomPuzzle(r, randomRules(r), pick(r, 13, 14, 20, 50, 100), pick[int64](r, 2, 10, 100, 100, 10_000, 1<<52))
		p.MaxWork = 1_000_000
		tree, err := Best(t.Context(), p)
		if tree != nil {
			if checkLarge(t, p, tree); tree.Value == p.Target && err != nil {
				t.Fatalf("%+v: the target is made, but the error is %v", p, err)
			}
		}
		slices.Reverse(p.Tiles)
		if again, againErr := Best(t.Context(), p); fmt.Sprint(again, againErr) != fmt.Sprint(tree, err) {
			t.Fatalf("%+v: first %v, %v; then %v, %v", p, tree, err, again, againErr)
		}
	}
}

func ordinaryPuzzle(r *rand.Rand, rules expr.Rules, count int, maxTarget int64) game.Puzzle {
	p := puzzle(rules, maxTarget/10+r.Int64N(maxTarget*9/10))
	for range count {
		p.Tiles = append(p.Tiles, expr.Whole(1+r.Int64N(99)))
	}
	return p
}

func TestLargeHandsMakeLargeTargetsInWholeSteps(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for i := range rounds(120) {
		rules := expr.Rules{UseAll: r.IntN(2) == 0, Domain: expr.Domain(r.IntN(3)), Ops: expr.AllOps}
		p := ordinaryPuzzle(r, rules, []int{13, 30, 100}[i%3], []int64{1e6, 1e9, 1000}[i%3])
		p.MaxWork = 20_000_000
		tree, err := Best(t.Context(), p)
		if err != nil || tree.Value != p.Target {
			t.Fatalf("%+v: got %v, %v", p, tree, err)
		}
		if p.Rules.Domain = expr.Positive; !rules.UseAll && len(p.Tiles) == 100 && tree.Tiles > 4 {
			t.Errorf("%+v: %v is long", p, tree)
		}
		checkLarge(t, p, tree)
	}
}

func TestNineToTwelveTilesKeepToTheWalk(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for range rounds(24) {
		// The walk is quick to prove a miss only with + and − alone.
		rules := expr.Rules{UseAll: r.IntN(4) > 0, Domain: expr.Domain(r.IntN(3)), Ops: pick(r, 1<<expr.Add|1<<expr.Sub, expr.AllOps)}
		p := ordinaryPuzzle(r, rules, 9+r.IntN(4), 1000)
		want, err := search.Best(t.Context(), p)
		got, gotErr := Best(t.Context(), p)
		if err != nil || gotErr != nil || got.Value != want.Value || got.Tiles != want.Tiles {
			t.Fatalf("%+v: got %v, %v; the walk gives %v, %v", p, got, gotErr, want, err)
		}
		checkLarge(t, p, got)
	}
}

func TestAwkwardLargeHands(t *testing.T) {
	const add, sub, mul, div = 1 << expr.Add, 1 << expr.Sub, 1 << expr.Mul, 1 << expr.Div
	every := func(ops expr.Ops) expr.Rules { return expr.Rules{UseAll: true, Ops: ops} }
	times := func(count int, tiles ...int64) []int64 { return slices.Repeat(tiles, count) }
	negating := expr.Rules{UseAll: true, Domain: expr.Rational, Ops: add | sub, Negate: true}
	for _, c := range []struct {
		game.Puzzle
		want string // the result, and the error
	}{
		{puzzle(every(expr.AllOps), 1000, times(100, 1)...), "1000 <nil>"},
		{puzzle(countdown, 200, times(13, 1)...), "108 " + game.ErrGaveUp.Error()},
		{puzzle(fractions, 7, times(50, 0)...), "0 <nil>"},
		{puzzle(every(add|sub|mul), 1_000_003, times(5, 10, 20, 50, 70)...), "1000000 <nil>"},
		{puzzle(every(add|sub), 10_000, times(10, 3, 4)...), "70 <nil>"},
		{puzzle(every(add), 5, times(10, 3, 4)...), "70 <nil>"},
		{puzzle(every(mul), 5, times(20, 2)...), "1048576 <nil>"},
		{puzzle(every(mul), 5, times(100, 2)...), "none " + Explain(game.ErrOverflow).Error()},
		{puzzle(every(div), 5, times(13, 7)...), "7 " + game.ErrGaveUp.Error()},
		{puzzle(every(expr.AllOps), 3, times(14, expr.Bound-1)...), "3 <nil>"},
		{puzzle(negating, -70, times(10, 3, 4)...), "-70 <nil>"},
	} {
		c.MaxWork = 50_000_000
		tree, err := Best(t.Context(), c.Puzzle)
		result := "none"
		if tree != nil {
			result = tree.Value.String()
			checkLarge(t, c.Puzzle, tree)
		}
		if got := fmt.Sprint(result, " ", err); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.Puzzle, got, c.want)
		}
		if c.Exact = true; err == nil && tree.Value != c.Target {
			if _, err := Best(t.Context(), c.Puzzle); err != ErrNone {
				t.Errorf("%+v: got %v", c.Puzzle, err)
			}
		}
	}
}

func TestLargeHandEndsAtItsDeadline(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := Best(ctx, puzzle(countdown, 200, slices.Repeat([]int64{1}, 13)...)); err != context.DeadlineExceeded {
		t.Error(err)
	}
}
