// Package shrink solves hands that are too large to search in full.
//
// Many tiles give very many ways to the target, so it is enough to try a few. An attempt shrinks the puzzle by random
// steps until six numbers are left, and gives those to an exact engine (attempt.go). If that fails, another attempt
// begins. Failing proves nothing, so a miss is final only where a bound shows that nothing is nearer (bounds.go).
//
// The random numbers are seeded from the puzzle, and work is counted and never timed. So a puzzle has the same
// solution on every machine.
package shrink

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// Work is counted in rough nanoseconds of one core. BenchmarkGivingUp shows how long it really takes.
const (
	// polishingWork is spent on a shorter solution once there is one, if tiles may be left over.
	polishingWork = 250_000
	// headStart is spent on a hand of nine tiles before it is handed over to the full search, and four times as much
	// for each further tile. That is little beside what the full search needs for a target that is hard to find.
	headStart, headStartFrom = 1_000_000, 9

	workOfTile     = 10   // shuffling one tile into the hand
	workOfStep     = 15   // trying an operator on two numbers
	workOfFraction = 60   // reducing the result
	workOfOverflow = 1000 // finding with big numbers that a fraction does not fit
	workOfDivisor  = 120  // trying one number as a factor of what is wanted
	workOfJoin     = 100  // making a node of a tree
	// These are for a search of six numbers. Each number fewer takes about a quarter as long.
	workOfSixtile, workOfRational = 4_000, 22_000
)

// MaxTiles returns the most tiles that this package takes under some rules.
func MaxTiles(rules expr.Rules) int {
	if rules.Extended() {
		return 0
	}
	return expr.MaxTreeTiles
}

// Best returns a tree for the target, or one that is proven to be nearest. If its work runs out first or ctx ends, it
// returns game.ErrGaveUp or ctx's error, with the nearest tree so far, which may be nil.
//
// A hand that can be searched in full is promised the nearest result and the fewest tiles. Only an exact solution that
// must use every tile is sure to keep that promise, so anything else is handed over.
func Best(ctx context.Context, p game.Puzzle) (*expr.Node, error) {
	if len(p.Tiles) > expr.MaxTiles {
		work := cmp.Or(p.MaxWork, game.UsualWork)
		if _, timed := ctx.Deadline(); timed && p.MaxWork == 0 {
			work = math.MaxInt64
		}
		return run(ctx, p, work)
	}
	if p.Exact = true; len(p.Tiles) >= headStartFrom && p.Rules.UseAll {
		if tree, err := run(ctx, p, headStart<<(2*(len(p.Tiles)-headStartFrom))); err == nil {
			return tree, nil
		}
	}
	return nil, game.ErrHandOver
}

// A search is what lasts from one attempt to the next.
type search struct {
	game.Puzzle
	leaves []expr.Node // sorted, so that the order of the tiles changes nothing
	seed   uint64
	// plain is the narrowest domain that holds the tiles and the target. Its steps are the easiest to follow.
	plain expr.Domain

	work int64      // spent so far
	best *expr.Node // the nearest result so far, or nil
}

func newSearch(p game.Puzzle) *search {
	s := &search{Puzzle: p, leaves: make([]expr.Node, len(p.Tiles))}
	numbers := append(slices.Clone(p.Tiles), p.Target)
	slices.SortFunc(numbers[:len(p.Tiles)], expr.Value.Compare)
	for i, v := range numbers {
		if i < len(s.leaves) {
			s.leaves[i] = expr.Tile(v)
		}
		const multiplier = 0x9e3779b97f4a7c15 // any large odd number will do
		s.seed = (s.seed+uint64(v.Num))*multiplier + uint64(v.Den)
		for s.plain < p.Rules.Domain && !s.plain.Holds(v) {
			s.plain++
		}
	}
	return s
}

// run makes attempts until a result is as near as the bounds allow, or until the work is spent.
func run(ctx context.Context, p game.Puzzle, maxWork int64) (*expr.Node, error) {
	least := leastDistance(&p)
	switch {
	case least > 0 && p.Exact:
		return nil, game.ErrNone
	case least > game.Farthest:
		return nil, game.ErrOverflow
	}
	s := newSearch(p)
	if !p.Rules.UseAll {
		s.offerShortest()
	}
	settled := func() bool { return s.best != nil && p.Distance(s.best.Value) == least }
	a := attempt{search: s}
	for ; !settled(); a.number++ {
		if s.work > maxWork {
			return s.best, game.ErrGaveUp
		}
		if a.run(ctx); ctx.Err() != nil && !settled() {
			return s.best, ctx.Err()
		}
	}
	for end := s.work + polishingWork; !p.Rules.UseAll && s.best.Tiles > 2 && s.work < end; a.number++ {
		a.run(ctx)
	}
	return s.best, nil
}

// offerShortest offers every tree of one or two tiles, since an attempt sees only a few of the tiles.
func (s *search) offerShortest() {
	for i := range s.leaves {
		x := &s.leaves[i]
		s.offer(x)
		for j := range s.leaves {
			for op := expr.Add; op <= expr.Div && i != j; op++ {
				if v, ok := s.apply(op, x.Value, s.leaves[j].Value, s.plain); ok && v == s.Target {
					s.offer(join(op, x, &s.leaves[j], v))
				}
			}
		}
	}
}

// apply returns x op y if the rules allow the operator, and the value is in a domain and below expr.Bound.
func (s *search) apply(op expr.Op, x, y expr.Value, domain expr.Domain) (expr.Value, bool) {
	if !s.Rules.Ops.Has(op) {
		return expr.Value{}, false
	}
	return s.within(domain, op, x, y)
}

// within is apply for any operator.
func (s *search) within(domain expr.Domain, op expr.Op, x, y expr.Value) (expr.Value, bool) {
	if s.work += workOfStep; op == expr.Div && domain != expr.Rational && (y.Num == 0 || x.Num%y.Num != 0) {
		return expr.Value{}, false // which saves reducing a fraction
	}
	v, ok := expr.Apply(op, x, y)
	if !ok && y.Num != 0 && max(x.Den, y.Den) > 1 { // a division by 0 fails at once, and so do whole numbers
		s.work += workOfOverflow
	} else if v.Den > 1 {
		s.work += workOfFraction
	}
	return v, ok && v.Bounded() && domain.Holds(v)
}

// offer keeps a tree, or its negation, if that is a result and the best so far.
func (s *search) offer(tree *expr.Node) {
	if s.Rules.Negate && tree.Value.Num != 0 && s.Target.Num != 0 && (tree.Value.Num < 0) != (s.Target.Num < 0) {
		tree = new(expr.Negation(tree))
	}
	if tree.Value != s.Target && (s.Exact || tree.Value.Den != 1 || !tree.Value.Bounded()) {
		return
	}
	if s.best == nil || cmp.Or(cmp.Compare(s.Distance(tree.Value), s.Distance(s.best.Value)), expr.Compare(tree, s.best)) < 0 {
		s.best = tree
	}
}

// join returns the tree x op y, whose value is v, without the brackets that expr.Needless describes.
func join(op expr.Op, x, y *expr.Node, v expr.Value) *expr.Node {
	if expr.Needless(op, x, y) {
		if x.Tiles < y.Tiles {
			x, y = y, x
		}
		if first, ok := expr.Apply(op, x.Value, y.Left.Value); ok {
			return join(y.Op, join(op, x, y.Left, first), y.Right, v)
		}
	}
	return new(expr.Join(op, x, y, v))
}
