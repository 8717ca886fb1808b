package game

import (
	"errors"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/saturate"
)

// This file holds what all the engines agree on. Package solve gives an engine only
// valid puzzles, and sets Exact where the target is a fraction.

// These are the errors of an engine, besides that of its context. Package solve puts them into words for users.
var (
	ErrNone      = errors.New("there is no solution")
	ErrHandOver  = errors.New("the puzzle is for the next engine")
	ErrOverflow  = errors.New("the numbers are too large to search exactly")
	ErrTimesZero = errors.New("what 0 is multiplied by is too large to list")
	ErrTooMany   = errors.New("there are too many solutions")
	ErrGaveUp    = errors.New("the search gave up: it did not make the target, but there may be a way")
)

const (
	// MaxListed bounds the trees that a listing holds, parts of solutions included.
	// That many take up to 3 GB.
	MaxListed = 6_000_000

	// Farthest is the greatest distance that is looked at. A result further than that
	// from a target below 2^53 would be too large to report.
	Farthest = 1 << 54

	// EasiestUpTo is the most tiles for which all trees are weighed. A larger tree takes
	// the first last step that is found, and only its small parts are made the easiest.
	EasiestUpTo = 6
)

// LeastTiles returns the fewest tiles that a solution may have.
func (p *Puzzle) LeastTiles() int {
	if p.Rules.UseAll {
		return len(p.Tiles)
	}
	return 1
}

// ValuesAt yields the one or two values at a distance from the target, the lower first.
func (p *Puzzle) ValuesAt(distance int64) iter.Seq[expr.Value] {
	return func(yield func(expr.Value) bool) {
		v := p.Target
		if v.Num -= distance; yield(v) && distance > 0 {
			yield(expr.Whole(p.Target.Num + distance))
		}
	}
}

// HasNegativeTile reports whether any tile is below 0.
func (p *Puzzle) HasNegativeTile() bool {
	return slices.ContainsFunc(p.Tiles, func(tile expr.Value) bool { return tile.Num < 0 })
}

// HasNaturalTiles reports whether no tile is negative or a fraction.
func (p *Puzzle) HasNaturalTiles() bool {
	return !slices.ContainsFunc(p.Tiles, func(tile expr.Value) bool { return !expr.Natural.Holds(tile) })
}

// Signed reports whether a search with the four operators must keep negative values,
// given whether it is to find negative results. Where + is allowed and no tile is
// negative, only those results need them: |x ± y| is |x| + |y| or ||x| − |y||, so
// dropping all signs turns a tree for v into a tree for |v|.
func (p *Puzzle) Signed(negativeResults bool) bool {
	ops := p.Rules.Ops
	return p.Rules.Domain == expr.Rational &&
		(ops.Has(expr.Sub) && (negativeResults || !ops.Has(expr.Add)) || p.HasNegativeTile())
}

// Height returns |p| + q for the fraction p/q, or math.MaxInt64 if that is less. With the four
// operators, the height of x op y is at most the product of the heights of x and y, reduced or not.
func Height(v expr.Value) int64 { return saturate.Add(v.Abs().Num, v.Den) }

// Ceiling bounds the height of all that the four operators make of the tiles. It is
// math.MaxInt64 if a value may overflow.
func (p *Puzzle) Ceiling() int64 {
	ceiling := int64(1)
	for _, tile := range p.Tiles {
		ceiling = saturate.Mul(ceiling, Height(tile))
	}
	return ceiling
}

// Fits reports whether a search with the four operators may drop the values that
// overflow 63 bits, and still find every result within a distance of the target.
//
// The height of a value in a tree is at most the product of the heights of its own
// tiles. The value can also be computed from the result and the other tiles, by
// undoing the steps above it, so the product of their heights bounds it too. If the
// two products multiply to less than 2^126, one of them is below 2^63. No tree with
// such a result then has a value that overflows.
func (p *Puzzle) Fits(distance int64) bool {
	if p.Ceiling() < math.MaxInt64 {
		return true
	}
	bound := big.NewInt(saturate.Add(Height(p.Target), distance))
	for _, tile := range p.Tiles {
		bound.Mul(bound, big.NewInt(Height(tile)))
	}
	return bound.BitLen() <= 126
}
