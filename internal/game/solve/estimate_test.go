package solve

import (
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

func TestEstimateAgainstListing(t *testing.T) {
	for _, p := range []game.Puzzle{
		puzzle(expr.Rules{Ops: expr.AllOps}, 952, 100, 75, 50, 25, 6, 3, 9),
		puzzle(expr.Rules{Ops: expr.AllOps}, 24, 1, 1, 2, 2, 3, 7),
		puzzle(expr.Rules{Domain: expr.Natural, Ops: expr.AllOps}, 0, 0, 2, 3, 5, 8, 13),
		puzzle(expr.Rules{Domain: expr.Rational, Ops: expr.AllOps}, -10, 2, 3, 5, 8, 13, 21),
		puzzle(expr.Rules{Ops: 1<<expr.Add | 1<<expr.Mul}, 100, 1, 2, 3, 4, 5, 6, 7),
	} {
		p.Rules.UseAll = true
		all, err := All(t.Context(), p)
		if ratio := estimateSolutions(t.Context(), &p, p.Target, 2000) / float64(len(all)); err != nil || ratio < 0.2 || ratio > 1.3 {
			t.Errorf("%+v: the estimate is %.2f times the %d solutions; error %v", p, ratio, len(all), err)
		}
	}
}

// Making these listings would take minutes and gigabytes.
func TestHugeListingsAreRefusedUnmade(t *testing.T) {
	for _, p := range []game.Puzzle{
		puzzle(countdown, 100, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12),
		puzzle(expr.Rules{UseAll: true, Domain: expr.Natural, Ops: expr.AllOps}, 0, 0, 11, 13, 17, 19, 23, 29, 31, 37),
	} {
		if _, err := allByEngine(t.Context(), &p); err != game.ErrTooMany {
			t.Errorf("%+v: got %v", p, err)
		}
	}
}
