package check_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/check"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/solve"
)

func TestSolutionsOfLargeHandsAreCorrect(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	solved := 0
	for range 150 {
		rules := expr.Rules{UseAll: r.IntN(3) > 0, Domain: expr.Domain(min(r.IntN(5), 2)), Ops: min(expr.Ops(1+r.IntN(30)), expr.AllOps)}
		rules.Negate = game.CanNegate(rules) && r.IntN(2) == 0
		limit, odd := []int64{3, 10, 100}[r.IntN(3)], rules.Domain == expr.Rational && r.IntN(2) == 0
		number := func(limit int64) expr.Value {
			if odd {
				return expr.Reduced(r.Int64N(limit)-limit/3, 1+r.Int64N(4)/3*r.Int64N(4))
			}
			return expr.Whole(max(r.Int64N(limit), 1-int64(rules.Domain)))
		}
		p := game.Puzzle{Target: number(1000), Rules: rules, Exact: true, MaxWork: 1_000_000}
		for range []int{13, 30, 65, 100}[r.IntN(4)] {
			p.Tiles = append(p.Tiles, number(limit))
		}
		tree, err := solve.Best(t.Context(), p)
		if err != nil {
			continue
		}
		solved++
		shown := p.Solution(tree).Shown()
		for _, answer := range []string{shown.String(), strings.Join(shown.AppendSteps(nil), "\n")} {
			judgement, steps, err := new(check.Checker).CheckSteps(t.Context(), &p, answer)
			if answer != "" && (err != nil || judgement.Verdict != check.Correct || len(steps) > 0 && !steps[len(steps)-1].Legal) {
				t.Fatalf("%+v: %s is judged %+v, %v", p, answer, judgement, err)
			}
		}
	}
	if solved < 75 {
		t.Errorf("only %d hands were solved", solved)
	}
}
