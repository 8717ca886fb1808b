package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/parallel"
	"github.com/reckon/reckon/internal/progress"
)

// A probe is the goal of finding one value.
type probe struct {
	want  expr.Value
	found bool
}

func (p *probe) poll(*walker) {}

func (p *probe) offer(w *walker, result expr.Value, _ int, _ expr.Value) {
	if result == p.want {
		p.found = true
		w.narrow(emptyWindow)
	}
}

// makes reports whether s makes v with all its tiles.
func (w *walker) makes(s set, v expr.Value) bool {
	if !w.keeps(v) {
		return false
	}
	w.probe = probe{want: v}
	if w.begin(&w.probe, s, w.around(v, v)); !w.frames[0].empty() {
		w.ask(0)
	}
	return w.probe.found
}

// Reachable reports which of one or more rising targets the tiles make. The
// searches share their tables, so many targets cost at most about twice as much
// as one forward search, where that fits in memory.
func Reachable(ctx context.Context, tiles []int64, rules expr.Rules, targets []int64, workers int) ([]bool, error) {
	largest := max(-targets[0], targets[len(targets)-1])
	p := &game.Puzzle{Target: expr.Whole(largest), Tiles: game.Wholes(tiles), Rules: rules}
	h := newHand(ctx, p, targets[0] < 0)
	if !h.fits(p, 0) {
		return nil, game.ErrOverflow
	}
	sets := slices.Concat(h.bySize[h.leastTiles:]...)
	made, walkers := make([]bool, len(targets)), make([]*walker, workers)
	meter := progress.Start(ctx, int64(len(targets)))
	err := parallel.Tasks(ctx, workers, len(targets), func(worker, i int) {
		if walkers[worker] == nil {
			walkers[worker] = h.newWalker()
		}
		v := expr.Whole(targets[i])
		made[i] = v.Abs().Num <= h.sets[h.all()].ceiling &&
			slices.ContainsFunc(sets, func(s set) bool { return walkers[worker].makes(s, v) })
		meter.Add(1)
	})
	return made, cmp.Or(err, ctx.Err())
}
