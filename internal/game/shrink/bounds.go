package shrink

import (
	"math"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/saturate"
)

// leastDistance returns a distance from the target that no result is nearer than. It is above 0 only if the target
// cannot be made.
func leastDistance(p *game.Puzzle) int64 {
	tiles, whole := game.Integers(p.Tiles)
	target, rules := p.Target.Num, p.Rules
	// Whole tiles make only whole values if the rules say so, if nothing is divided, or if all of them are 0.
	allZero := slices.Min(tiles) == 0 && slices.Max(tiles) == 0
	whole = whole && (rules.Domain != expr.Rational || !rules.Ops.Has(expr.Div) || allZero)
	switch {
	case p.Target.Den != 1 && whole:
		return 1
	case p.Target.Den != 1:
		return 0
	case !whole:
		return max(p.Target.Abs().Num-p.Ceiling(), 0)
	}
	low, high := span(tiles, rules)
	// The bounds are cut to ±far so that the differences cannot overflow. That hides nothing: a target is below 2^53,
	// so a bound beyond far either says nothing about it, or still puts every result further off than game.Farthest.
	const far = math.MaxInt64 / 2
	return max(min(max(low, -far), far)-target, target-min(high, far), offGrid(target, tiles, rules))
}

// span bounds the results of tiles that make only whole values. Each bound on the size grows with every further tile,
// so it holds for results that leave tiles out, too.
func span(tiles []int64, rules expr.Rules) (low, high int64) {
	var sum, sumOfSizes, sumAboveOne, largest int64 // a hundred tiles below 2^53 cannot overflow these
	product, productFromTwo := int64(1), int64(1)
	for _, tile := range tiles {
		size := max(tile, -tile)
		sum, sumOfSizes, largest = sum+tile, sumOfSizes+size, max(largest, size)
		product, productFromTwo = saturate.Mul(product, max(size, 1)), saturate.Mul(productFromTwo, max(size, 2))
		if tile > 1 {
			sumAboveOne += tile
		}
	}
	// A whole quotient is no larger in size than its dividend, and x − y is no larger than x unless values may be
	// negative. So only sums and products make anything larger.
	ops, positive := rules.Ops, slices.Min(tiles) > 0
	switch sums := ops.Has(expr.Add) || ops.Has(expr.Sub) && rules.Domain == expr.Rational; {
	case largest == 0:
		return 0, 0
	case sums && ops.Has(expr.Mul): // x + y ≤ x × y where both are at least 2
		high = productFromTwo
	case ops.Has(expr.Mul):
		high = product
	case sums:
		high = sumOfSizes
	default:
		high = largest
	}
	switch {
	case rules.UseAll && ops == 1<<expr.Add:
		return sum, sum
	case rules.UseAll && ops == 1<<expr.Mul && positive:
		return product, product
	case rules.UseAll && ops == 1<<expr.Add|1<<expr.Mul && positive:
		// A product is no less than the sum unless a factor is 1, so only the ones can vanish from the sum.
		return max(sumAboveOne, 1), high
	case rules.Domain == expr.Positive:
		return 1, high
	case rules.Domain == expr.Natural, !ops.Has(expr.Sub) && slices.Min(tiles) >= 0:
		return 0, high
	}
	return -high, high
}

// offGrid returns how far the target is from the evenly spaced numbers that hold all results. Without ÷, a factor of
// every tile is a factor of every value. And if all tiles are added or subtracted, changing the sign of one moves
// the result by twice that tile. Either way the sum of the tiles is one of those numbers.
func offGrid(target int64, tiles []int64, rules expr.Rules) int64 {
	var spacing, sum int64
	for _, tile := range tiles {
		sum += tile
		for rest := max(tile, -tile); rest != 0; { // Euclid's algorithm for the greatest common factor
			spacing, rest = rest, spacing%rest
		}
	}
	if spacing == 0 || rules.Ops.Has(expr.Div) {
		return 0
	}
	if rules.UseAll && !rules.Ops.Has(expr.Mul) {
		spacing *= 2
	}
	past := max(target-sum, sum-target) % spacing
	return min(past, spacing-past)
}
