package solve

import (
	"context"
	"slices"

	"github.com/reckon/reckon/internal/game/expr"
)

// keptInHaste is the most solutions that are kept of a listing that was cut short. A thousand take milliseconds
// to sort, fold and print, whereas a million would take longer than the search itself was given.
const keptInHaste = 1000

// bestFirst sorts a listing, and returns it with the error of the search that made it.
// If ctx has ended, or ends meanwhile, it keeps only the best of a long listing.
func bestFirst(ctx context.Context, trees []*expr.Node, err error) ([]*expr.Node, error) {
	if len(trees) <= keptInHaste {
		slices.SortFunc(trees, expr.Compare)
		return trees, err
	}
	const pollEvery = 1 << 14 // comparisons: about a millisecond
	compared := 0
	slices.SortFunc(trees, func(x, y *expr.Node) int {
		if compared++; err == nil && compared%pollEvery == 0 {
			err = ctx.Err()
		}
		if err != nil {
			return 0 // which ends the sort in one more pass
		}
		return expr.Compare(x, y)
	})
	if err == nil {
		return trees, nil
	}
	best := make([]*expr.Node, 0, keptInHaste+1)
	for _, tree := range trees {
		if len(best) < keptInHaste || expr.Compare(tree, best[keptInHaste-1]) < 0 {
			at, _ := slices.BinarySearchFunc(best, tree, expr.Compare)
			best = slices.Insert(best, at, tree)[:min(len(best)+1, keptInHaste)]
		}
	}
	return best, err
}
