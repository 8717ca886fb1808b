package numbers

import (
	"cmp"
	"context"
	"math"

	"github.com/reckon/reckon/internal/game/solve"
)

const maxReachTargets = 1_000_000

// Reach returns the targets that the tiles make exactly, in rising order. It
// takes up to a million targets; its other limits are those of [Solve].
func Reach(ctx context.Context, tiles []int64, rules Rules, targets Range) ([]int64, error) {
	p := Puzzle{Tiles: tiles, Rules: rules}
	compiled, err := p.validate(math.MaxInt)
	if err = cmp.Or(err, validateTiles("tiles", tiles, rules.Values), targets.check(maxReachTargets)); err != nil {
		return nil, err
	}
	return solve.Reach(ctx, tiles, compiled, targets.Min, targets.Max)
}
