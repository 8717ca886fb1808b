package solve

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

func negating(with expr.Extras, inOrder bool) expr.Rules {
	return expr.Rules{UseAll: true, Domain: expr.Rational, Ops: expr.AllOps, With: with, InOrder: inOrder, Negate: true}
}

func TestNegation(t *testing.T) {
	results := puzzle(negating(expr.Concat, false), -44, 4, 4)
	results.Results = 1
	for _, c := range []struct {
		game.Puzzle
		want string // the listing
	}{
		{puzzle(negating(0, true), 10, 2, 6, 7, 1), "[-2 + 6 + 7 - 1]"},
		{puzzle(negating(0, false), -7, 3, 4), "[-(4 + 3)]"},
		{puzzle(negating(0, false), -1, 3, 4), "[3 - 4]"},
		{puzzle(negating(0, false), 14, -7, 2), "[-(2 * (-7))]"},
		{puzzle(negating(0, false), 0, -5), "[-5]"},
		{puzzle(negating(0, true), 7, 0, 7), "[0 + 7]"},
		{puzzle(negating(0, true), 12, 3, 4), "[3 * 4]"},
		{puzzle(negating(expr.Power, true), 64, 8, 2, 3), "[8 * 2 ^ 3 (8 / 2) ^ 3 8 / 2 ^ -3]"},
		{puzzle(negating(expr.Root, true), 3, 7, 16), "[7 - sqrt(16) sqrt(7 + sqrt(sqrt(16))) sqrt(-7 + 16)]"},
		{puzzle(negating(expr.Concat, false), -44, 4, 4), "[-44]"},
		{results, "[-(4 * 4)]"},
	} {
		best, _ := Best(t.Context(), c.Puzzle)
		if all, err := All(t.Context(), c.Puzzle); err != nil || fmt.Sprint(all) != c.want || expr.Compare(best, all[0]) != 0 {
			t.Errorf("%+v: got %v of %v, %v; want %s", c.Puzzle, best, all, err, c.want)
		}
	}
}

func TestNegationChangesNothingWithoutNegativeNumbers(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	for range rounds(200) {
		p := puzzle(negating(0, false), r.Int64N(pick[int64](r, 1, 30, 1000)))
		for range 1 + r.IntN(5) {
			p.Tiles = append(p.Tiles, expr.Reduced(r.Int64N(14), pick[int64](r, 1, 1, 1, 2)))
		}
		p.Rules.UseAll = r.IntN(2) == 0
		var answers [2]string
		for i := range answers {
			p.Rules.Negate = i == 0
			answers[i] = fmt.Sprint(Best(t.Context(), p)) + fmt.Sprint(All(t.Context(), p))
		}
		if answers[0] != answers[1] {
			t.Fatalf("%+v: got %s with negation, and %s without", p, answers[0], answers[1])
		}
	}
}

// The twin is too slow for these hands, whose trees are not all weighed.
func TestLargeHandsNegateOnlyWhereTheyMust(t *testing.T) {
	r := rand.New(rand.NewPCG(10, 10))
	for range rounds(40) {
		p := randomPuzzle(r, negating(0, r.IntN(4) > 0), 7, 10)
		p.Target, p.Exact = expr.Whole(r.Int64N(2000)-1000), true
		tree, err := Best(t.Context(), p)
		if err == nil {
			newTrial(t, p).rework(tree)
		}
		p.Rules.Negate = false
		if plain, _ := Best(t.Context(), p); (plain != nil) != (tree != nil && expr.Negations(tree.Effort) == 0) {
			t.Fatalf("%+v: got %v with negation, and %v without", p, tree, plain)
		}
	}
}

// In the well-known table of 1 to 9 in order, the only gap up to 11111 is 10958.
func TestOneToNineInOrder(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes some seconds")
	}
	made, err := Reach(t.Context(), []int64{1, 2, 3, 4, 5, 6, 7, 8, 9}, negating(expr.Concat|expr.Power, true), 0, 11111)
	if err != nil || len(made) != 11111 || slices.Contains(made, 10958) {
		t.Errorf("got %d targets, %v; want all but 10958", len(made), err)
	}
}
