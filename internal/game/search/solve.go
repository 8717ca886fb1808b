package search

import (
	"context"
	"errors"
	"iter"
	"math"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/trees"
)

// MaxTiles returns the most tiles that the walk takes under some rules.
func MaxTiles(rules expr.Rules) int {
	if rules.Extended() {
		return 0
	}
	return expr.MaxTiles
}

// Best returns the tree that is nearest to the target, then has the fewest tiles,
// then takes the least effort. If ctx ends first, it returns ctx's error and the
// best so far, which may be nil.
func Best(ctx context.Context, p game.Puzzle) (*expr.Node, error) {
	if p.Target.Den != 1 {
		return walkToFraction(ctx, &p)
	}
	// Where all of more than six tiles must be used, any solution that makes the target counts as the best.
	// One without fractions is far quicker to find, and easier to read.
	many := p.Rules.UseAll && len(p.Tiles) > game.EasiestUpTo
	if many && p.Rules.Domain == expr.Rational && p.Target.Num >= 0 && p.HasNaturalTiles() {
		whole := p
		whole.Rules.Domain = expr.Natural
		if tree, err := walkBest(ctx, &whole, game.Farthest); tree != nil {
			if err != nil || tree.Value == p.Target {
				return tree, err
			}
			// Its result is allowed with fractions too, so nothing further off can be best.
			nearer, err := walkBest(ctx, &p, p.Distance(tree.Value))
			if nearer == nil && errors.Is(err, ctx.Err()) {
				return tree, err
			}
			return nearer, err
		}
	}
	return walkBest(ctx, &p, game.Farthest)
}

// walkToFraction is Best for a fractional target, which has no distances.
func walkToFraction(ctx context.Context, p *game.Puzzle) (*expr.Node, error) {
	b := newHand(ctx, p, p.Target.Num < 0).newWalker().newBuilder()
	if !b.fits(p, 0) {
		return nil, game.ErrOverflow
	}
	for size := p.LeastTiles(); size <= len(p.Tiles); size++ {
		if best := b.easiestOfSize(size, p.ValuesAt(0)); b.cancelled {
			return nil, ctx.Err()
		} else if best != nil {
			return best.Clone(), nil
		}
	}
	return nil, game.ErrNone
}

// walkBest looks no further than a distance from the target.
func walkBest(ctx context.Context, p *game.Puzzle, distance int64) (*expr.Node, error) {
	w := newHand(ctx, p, p.Target.Num < 0).newWalker()
	found, err := w.search(p, distance)
	if found == nil {
		return nil, err
	}
	if !w.cancelled {
		if tree := w.newBuilder().best(p, found); !w.cancelled {
			return tree.Clone(), nil
		}
	}
	// Every set on the path has a table, so following it takes no time to speak of.
	w.ctx, w.cancelled = context.WithoutCancel(ctx), false
	return w.newBuilder().follow(found, len(found.path)-1), ctx.Err()
}

// best returns the best tree that is as near and as short as found.
func (b *builder) best(p *game.Puzzle, found *find) *expr.Node {
	size := found.path[0].set.size()
	if size > game.EasiestUpTo {
		// Where the path goes after its first step depends on which tables
		// there were at the time, and so on the number of cores.
		return b.follow(found, 1)
	}
	return b.easiestOfSize(size, p.ValuesAt(found.distance()))
}

func (b *builder) easiestOfSize(size int, results iter.Seq[expr.Value]) *expr.Node {
	var best *expr.Node
	for result := range results {
		for _, s := range b.bySize[size] {
			if b.keeps(result) {
				best = trees.Better(best, b.tree(partOf(s, result)))
			}
			if best != nil && size > game.EasiestUpTo {
				return best
			}
		}
	}
	return best
}

func (f *find) distance() int64 { return int64(f.rank / 2) }

// search runs nearest, and refuses an outcome that overflow could have made wrong.
func (w *walker) search(p *game.Puzzle, distance int64) (*find, error) {
	if !w.fits(p, 0) {
		return nil, game.ErrOverflow
	}
	if p.Exact {
		distance = 0
	}
	found := w.nearest(p.Target.Num, distance)
	switch {
	case w.cancelled:
		return found, w.ctx.Err()
	case found != nil && w.fits(p, found.distance()):
		return found, nil
	case found == nil && (p.Exact || w.sets[w.all()].ceiling <= game.Farthest/2):
		return nil, game.ErrNone
	}
	return nil, game.ErrOverflow
}

// fits is Puzzle.Fits, except that the hand's ceiling is lower where values are whole.
func (h *hand) fits(p *game.Puzzle, distance int64) bool {
	return h.sets[h.all()].ceiling < math.MaxInt64 || p.Fits(distance)
}
