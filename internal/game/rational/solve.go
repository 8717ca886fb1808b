package rational

import (
	"context"
	"sync"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/trees"
)

// A solver is the working memory for one puzzle after another.
type solver struct {
	hand
	builder trees.Builder
	lister  trees.Lister
}

var solvers = sync.Pool{New: func() any { return new(solver) }}

// Best returns the best tree. It hands over a puzzle whose numbers are too large for this package.
func Best(_ context.Context, p game.Puzzle) (*expr.Node, error) {
	s := solvers.Get().(*solver)
	defer solvers.Put(s)
	best, err := s.best(&p)
	if err != nil {
		return nil, err
	}
	return best.Clone(), nil
}

// All returns the distinct solutions in no order. It hands over the puzzles that Best does.
func All(ctx context.Context, p game.Puzzle) (all []*expr.Node, err error) {
	s := solvers.Get().(*solver)
	defer solvers.Put(s)
	var best *expr.Node
	distance, fewest := int64(0), p.LeastTiles()
	if !p.Exact {
		if best, err = s.best(&p); err != nil {
			return nil, err
		}
		distance, fewest = p.Distance(best.Value), int(best.Tiles)
	}
	// Dropping the signs of a tree for 0 may give another solution, and not the same one.
	if s.reset(p.Tiles, p.Rules, p.Signed(p.Target.Num <= distance)); !s.servesAt(&p, distance) {
		return nil, game.ErrHandOver
	}
	s.lister.Reset(ctx, &s.hand, p.Rules)
	for size := fewest; size <= len(p.Tiles); size++ {
		for result := range p.ValuesAt(distance) {
			for _, set := range s.bySize[size] {
				all, err = s.lister.Append(all, trees.Part{Set: set, Value: result})
			}
		}
	}
	if all == nil && best != nil { // ctx has ended
		all = append(all, best.Clone())
	}
	return all, err
}

// best returns a tree that is good until the solver is used again.
func (s *solver) best(p *game.Puzzle) (*expr.Node, error) {
	if s.reset(p.Tiles, p.Rules, p.Signed(p.Target.Num < 0)); !s.serves(p.Target) {
		return nil, game.ErrHandOver
	}
	s.builder.Reset(&s.hand)
	for distance := range lastAsked(p) + 1 {
		if distance > 0 && !s.servesAt(p, distance) {
			return nil, game.ErrHandOver
		}
		if best := s.bestAt(p, distance, p.LeastTiles()); best != nil {
			return best, nil
		}
	}
	if p.Exact {
		return nil, game.ErrNone
	}
	distance, fewest := s.nearest(p.Target.Num, p.LeastTiles(), game.Farthest)
	if fewest == 0 || !s.servesAt(p, distance) {
		return nil, game.ErrHandOver
	}
	return s.bestAt(p, distance, fewest), nil
}

// lastAsked returns the greatest distance that is asked for by itself before all
// are swept, or −1. The figures are from BenchmarkFractions in package solve.
func lastAsked(p *game.Puzzle) int64 {
	switch {
	case p.Exact:
		return 0
	case len(p.Tiles) == 6:
		return 4 // a sweep costs as much as these questions
	case len(p.Tiles) == 5 && p.Rules.UseAll && p.Rules.Domain == expr.Rational:
		return -1 // a sweep costs no more than one question
	}
	return 0
}

func (s *solver) servesAt(p *game.Puzzle, distance int64) bool {
	return s.serves(expr.Value{Num: p.Target.Abs().Num + distance, Den: p.Target.Den})
}

// bestAt returns the best tree at a distance from the target that has at least some tiles, or nil.
func (s *solver) bestAt(p *game.Puzzle, distance int64, tiles int) (best *expr.Node) {
	for size := tiles; size <= len(p.Tiles) && best == nil; size++ {
		for result := range p.ValuesAt(distance) {
			for _, set := range s.bySize[size] {
				best = trees.Better(best, s.builder.Easiest(trees.Part{Set: set, Value: result}))
			}
		}
	}
	return best
}
