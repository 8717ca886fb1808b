package deal

import (
	"context"
	"math"
	"math/bits"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/solve"
)

// A Rating is a difficulty in hundredths. It is worked out in integers, as it takes
// part in seeded decisions.
type Rating int

// Difficulty returns the rating as users see it, from 0 to 1.
func (r Rating) Difficulty() float64 { return float64(r) / 100 }

// isRatedInFull reports whether a puzzle is rated by all its solutions. A larger
// hand, or one with extras, has too many, and is rated by its best.
func isRatedInFull(p *game.Puzzle) bool { return len(p.Tiles) <= 6 && p.Rules.With == 0 }

// Rate rates how hard it is for a person to make the target exactly. If the target
// is out of reach, it returns solve.ErrNone.
//
// A caller that has made the target with solve.Best passes that tree, and others pass nil. A second search
// would take as long again, and in a large hand it might find another solution or none.
func Rate(ctx context.Context, p game.Puzzle, best *expr.Node) (Rating, error) {
	if best != nil && !isRatedInFull(&p) {
		return ratingOf(&p, []*expr.Node{best}), nil
	}
	solutions, err := exactSolutions(ctx, p, isRatedInFull(&p))
	if err != nil {
		return 0, err
	}
	return ratingOf(&p, solutions), nil
}

// exactSolutions returns all the ways to the target, or just the best.
func exactSolutions(ctx context.Context, p game.Puzzle, all bool) ([]*expr.Node, error) {
	if p.Exact = true; all {
		return solve.All(ctx, p)
	}
	best, err := solve.Best(ctx, p)
	if err != nil {
		return nil, err
	}
	return []*expr.Node{best}, nil
}

// ratingOf adds up the chances, 2^−obscurity, of coming upon each solution. With
// s = −log2 of the sum, the difficulty is s² / (s² + midpoint²).
func ratingOf(p *game.Puzzle, solutions []*expr.Node) Rating {
	const (
		midpoint = 20
		unit     = 32 // the binary places of a chance
		steps    = 16 // the parts that one point of s is divided into
	)
	if !isRatedInFull(p) {
		solutions = solutions[:1]
	}
	least := math.MaxInt
	for _, s := range solutions {
		least = min(least, s.Obscurity())
	}
	var sum uint64
	for _, s := range solutions {
		sum += 1 << unit >> (s.Obscurity() - least)
	}
	// Between powers of two, a straight line is near enough to the logarithm.
	top := bits.Len64(sum) - 1
	log := (top-unit)*steps + int((sum-1<<top)*steps>>top)
	s := int64(max(least*steps-log, 0))
	return Rating(100 * s * s / (s*s + midpoint*steps*midpoint*steps))
}
