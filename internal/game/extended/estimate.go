package extended

import (
	"math"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// This file estimates how many trees a listing would hold, without building any. A listing has
// far fewer parts than trees, so it counts the solutions of each part from those of its operands.
// It takes the steps that the listing would, and weighs them so that each form counts about once.
const (
	// estimateFrom is the number of trees at which a listing stops to estimate the rest. The
	// estimate repeats the search, which costs as much as a short listing does.
	estimateFrom = 100_000

	// A listing is refused early only if the estimate passes the limit this many times over. On random
	// hands of digits it was up to 1.7 times too high without negation, and 2.6 times with it.
	mostOverestimate = 3

	// Where any value will do, as in 0 × x, there are too many parts to visit. One in sampleRate
	// then stands for the others, unless its height is so small that it may have a large share of the trees.
	sampleRate, leastSampledHeight = 32, 32
)

// A tally is the solutions of a part, by the kind of their last step.
type tally [3]float64

const sums, products, others = 0, 1, 2

func (t tally) all() float64 { return t[sums] + t[products] + t[others] }

type estimator struct {
	*solver
	known map[part]tally
	held  float64
	limit float64 // past it, counting stops
}

// estimate returns about how many trees a listing of some parts would hold, or at least
// something past the limit. TestEstimateAgainstListing shows how near it comes.
func (s *solver) estimate(roots []part, limit float64) float64 {
	// In a fixed order, the count tells apart trees in which equal tiles have changed places. With
	// n copies of a tile, that has made it up to n²/2 times too large, and mostly far less.
	repeats := 1.0
	if s.rules.InOrder {
		copies := map[tile]float64{}
		for _, t := range s.tiles {
			copies[t]++
			repeats = max(repeats, copies[t]*copies[t]/2)
		}
	}
	e := estimator{solver: s, known: map[part]tally{}, limit: limit * repeats}
	for _, root := range roots {
		if s.makes(root) {
			e.count(root, 1)
		}
	}
	return e.held / repeats
}

// count returns the tally of a part that is known to make its value, and that stands for some number of parts.
func (e *estimator) count(p part, weight float64) tally {
	p.value = e.stored(p.value)
	t, known := e.known[p]
	if known {
		return t
	}
	for i := range p.set.written {
		if e.stored(p.set.written[i].Value) == p.value {
			t[others]++
		}
	}
	e.ways(p, forValues, math.MaxInt, func(w way) bool {
		if share := e.shareOf(w, p.value); share > 0 && e.makes(w.large) {
			small := tally{others: 1} // a root or factorial has no second operand
			if w.small.set != nil {
				small = e.count(w.small, 1)
			}
			kind, trees := e.join(w.move, small, e.count(w.large, max(share, 1)))
			t[kind] += share * trees
		}
		return e.held+t.all() <= e.limit
	})
	if e.rules.Negate && p.value.Num != 0 {
		weight *= 2 // the listing holds both signs
	}
	e.known[p], e.held = t, e.held+weight*t.all()
	return t
}

// shareOf returns how much a way to v counts for.
func (e *estimator) shareOf(w way, v expr.Value) float64 {
	left, right := w.operands(w.small.value, w.large.value)
	zero, sum := expr.Whole(0), w.op <= expr.Sub
	switch {
	case w.op > expr.Pow:
		return 1
	case !e.rules.UseAll && (left.Abs() == v.Abs() || right.Abs() == v.Abs() && w.op != expr.Pow) && (sum || v != zero):
		return 0 // it is padded
	case !e.rules.Negate && !e.rules.InOrder && v.Num >= 0 && (left.Num < 0 || right.Num < 0 && w.op != expr.Pow):
		return 0 // its signs most likely cancel
	case e.rules.Negate && w.op == expr.Add && (v == zero || left == zero || right == zero):
		return 0 // the subtraction counts for both
	case e.rules.Negate && w.any && w.large.value.Num < 0 && w.op != expr.Pow:
		return 0 // the sign of what 0 is multiplied by does not count
	case !w.any || game.Height(w.large.value) < leastSampledHeight:
		return 1
	case hash(w.large.value)>>32%sampleRate == 0:
		return sampleRate
	}
	return 0
}

// join returns the kind of a move's step, and how many forms it makes of the solutions of its operands.
func (e *estimator) join(m move, small, large tally) (kind int, trees float64) {
	if m.op > expr.Div {
		return others, small.all() * large.all()
	}
	// A chain is counted by its last term, which is no chain of the same kind.
	kind = int(m.op / 2)
	smallTerms, largeTerms := small.all()-small[kind], large.all()-large[kind]
	// A chain of three terms can be taken apart in two ways in a fixed order, and otherwise in three.
	ways := 3.0
	if e.rules.InOrder {
		ways = 2
	}
	return kind, smallTerms*largeTerms + (small[kind]*largeTerms+smallTerms*large[kind])/ways
}
