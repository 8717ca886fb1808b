package solve

import (
	"context"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/extended"
	"github.com/reckon/reckon/internal/game/rational"
	"github.com/reckon/reckon/internal/game/search"
	"github.com/reckon/reckon/internal/game/shrink"
	"github.com/reckon/reckon/internal/game/sixtile"
)

// An engine is one method of search. Both of its searches may return game.ErrHandOver
// for a puzzle whose numbers do not suit it.
type engine struct {
	maxTiles func(expr.Rules) int // 0 for rules that it does not know
	best     func(context.Context, game.Puzzle) (*expr.Node, error)
	all      func(context.Context, game.Puzzle) ([]*expr.Node, error) // in no order; nil if it cannot search in full
}

// engines is the table of docs/search.md, the quickest first. A puzzle goes to the
// first engine that takes its rules and its number of tiles, and does not hand it over.
var engines = [...]engine{
	{sixtile.MaxTiles, sixtile.Best, sixtile.All},
	{rational.MaxTiles, rational.Best, rational.All},
	{shrink.MaxTiles, shrink.Best, nil},
	{search.MaxTiles, search.Best, allByWalk},
	{extended.MaxTiles, extended.Best, extended.All},
}

// MaxTiles returns the most tiles that can be searched in full under some rules.
func MaxTiles(rules expr.Rules) (most int) {
	for i := range engines {
		if e := &engines[i]; e.all != nil {
			most = max(most, e.maxTiles(rules))
		}
	}
	return most
}

// IsLarge reports whether [Best] takes so many tiles, although they are too many to search in full.
func IsLarge(tiles int, rules expr.Rules) bool {
	return tiles > expr.MaxTiles && tiles <= shrink.MaxTiles(rules)
}

func bestByEngine(ctx context.Context, p *game.Puzzle) (*expr.Node, error) {
	for i := range engines {
		if e := &engines[i]; len(p.Tiles) <= e.maxTiles(p.Rules) {
			if tree, err := e.best(ctx, *p); err != game.ErrHandOver {
				return tree, err
			}
		}
	}
	return nil, CheckSizeForBest("tiles", len(p.Tiles), p.Rules)
}

func allByEngine(ctx context.Context, p *game.Puzzle) ([]*expr.Node, error) {
	for i := range engines {
		if e := &engines[i]; e.all != nil && len(p.Tiles) <= e.maxTiles(p.Rules) {
			if trees, err := e.all(ctx, *p); err != game.ErrHandOver {
				return trees, err
			}
		}
	}
	return nil, CheckSize("tiles", len(p.Tiles), p.Rules)
}

// allByWalk finds the distance first, so that a listing that would be too long is refused before it is begun.
func allByWalk(ctx context.Context, p game.Puzzle) ([]*expr.Node, error) {
	if p.Exact && len(p.Tiles) <= game.EasiestUpTo {
		return search.List(ctx, p, 0, p.LeastTiles())
	}
	best, err := search.Best(ctx, p)
	if best == nil {
		return nil, err
	}
	var all []*expr.Node
	if err == nil {
		if looksTooMany(ctx, &p, best.Value) {
			return nil, game.ErrTooMany
		}
		all, err = search.List(ctx, p, p.Distance(best.Value), int(best.Tiles))
	}
	if all == nil && err == ctx.Err() {
		all = append(all, best)
	}
	return all, err
}
