package extended

import (
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// list lists the ways to a target as All does, and returns the lister.
func list(t *testing.T, rules expr.Rules, target int64, tiles ...int64) *lister {
	p := &game.Puzzle{Target: expr.Whole(target), Tiles: wholes(tiles...), Rules: rules, Exact: true}
	s := newSolver(t.Context(), p)
	l := s.newLister(p, s.probe(p, 0))
	for _, root := range l.roots {
		if s.makes(root) {
			l.solutions(root)
		}
	}
	return l
}

func TestEstimateAgainstListing(t *testing.T) {
	negating, someInOrder := foursRules, trainRules
	some := expr.Rules{Domain: expr.Rational, Ops: 1<<expr.Mul | 1<<expr.Div, With: expr.AllExtras}
	negating.Negate = true
	someInOrder.UseAll, someInOrder.With, someInOrder.Negate = false, expr.Concat|expr.Power, true
	for _, l := range []*lister{
		list(t, foursRules, 7, 4, 2, 4, 2),
		list(t, some, 0, 2, 0, 2, 2, 1), // one of the highest estimates that are known
		list(t, negating, 24, 3, 5, 6, 8),
		list(t, someInOrder, 10, 1, 2, 3, 4, 5, 6),
		list(t, trainRules, 0, 0, 2, 3, 4, 5, 6, 7),
		list(t, expr.Rules{Ops: expr.AllOps, With: expr.Factorial | expr.Power}, 100, 2, 3, 5, 7, 9),
	} {
		if ratio := l.estimate(l.roots, game.MaxListed) / float64(l.listed); ratio < 0.2 || ratio > mostOverestimate {
			t.Errorf("%v, %+v: the estimate is %.2f times the %d trees", l.tiles, l.rules, ratio, l.listed)
		}
	}
}

func TestHugeListingIsRefusedBeforeItIsHeld(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a second")
	}
	rules := foursRules
	rules.Negate = true
	if l := list(t, rules, 1, 0, 1, 3, 4, 9); !l.full() || l.listed > 3*estimateFrom {
		t.Errorf("it holds %d trees, and is refused: %t", l.listed, l.full())
	}
}
