package service

import (
	"context"
	"math/bits"

	"github.com/reckon/reckon/internal/game/solve"
	"github.com/reckon/reckon/internal/progress"
)

// tilesNeeded gives, for each target in turn, the fewest tiles that make it, or 0.
// The whole hand makes those in made. Asking what each part of the hand makes is
// several times as quick as solving every target.
func (r *Reach) tilesNeeded(ctx context.Context, made []int64) ([]int, error) {
	targets, quiet := r.Game.Targets, progress.With(ctx, nil)
	needed := make([]int, targets.Len())
	for _, target := range made {
		needed[target-targets.Min] = len(r.Tiles)
	}
	if r.Game.Rules.UseAll {
		return needed, nil
	}
	for chosen := uint(1); chosen < 1<<len(r.Tiles)-1; chosen++ {
		var part []int64
		for rest := chosen; rest != 0; rest &= rest - 1 {
			part = append(part, r.Tiles[bits.TrailingZeros(rest)])
		}
		made, err := solve.Reach(quiet, part, r.Game.Rules, targets.Min, targets.Max)
		if err != nil {
			return nil, err
		}
		for _, target := range made {
			needed[target-targets.Min] = min(needed[target-targets.Min], len(part))
		}
	}
	return needed, nil
}
