package search

import (
	"context"
	"math"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/trees"
)

// List returns, in no order, the distinct solutions at a distance from the target that
// have at least some tiles. If ctx ends first, it returns ctx's error and those it has.
func List(ctx context.Context, p game.Puzzle, distance int64, tiles int) (all []*expr.Node, err error) {
	w, roots := rootsAt(ctx, &p, distance, tiles)
	if !w.fits(&p, distance) {
		return nil, game.ErrOverflow
	}
	var l trees.Lister
	l.Reset(ctx, w, p.Rules)
	for _, root := range roots {
		if all, err = l.Append(all, root); err == game.ErrTooMany {
			return nil, err
		}
	}
	if slices.ContainsFunc(l.TimesZero, func(s trees.Set) bool { return w.sets[w.first[s]].ceiling == math.MaxInt64 }) {
		return nil, game.ErrTimesZero
	}
	if w.cancelled {
		err = ctx.Err()
	}
	return all, err
}

// rootsAt returns a walker, and the parts of at least some tiles that would be
// solutions at a distance, small sets first.
func rootsAt(ctx context.Context, p *game.Puzzle, distance int64, tiles int) (*walker, []trees.Part) {
	// Dropping the signs of a tree for 0 may give another solution, and not the same one.
	w := newHand(ctx, p, p.Target.Num <= distance).newWalker()
	var roots []trees.Part
	for _, sets := range w.bySize[tiles:] {
		for _, s := range sets {
			for result := range p.ValuesAt(distance) {
				if w.keeps(result) {
					roots = append(roots, partOf(s, result))
				}
			}
		}
	}
	return w, roots
}
