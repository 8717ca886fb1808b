// Package game says what a puzzle of the numbers game is, and which puzzles are
// valid. The packages below it solve, check and deal puzzles.
package game

import (
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/expr"
)

// A Puzzle asks for Target from Tiles, each used at most once. Every engine, the
// checker and the service work on this one type.
type Puzzle struct {
	Target expr.Value
	Tiles  []expr.Value
	Rules  expr.Rules

	// Exact says that only the target itself counts, and no result near it. That
	// always holds for a target that is a fraction.
	Exact bool
	// Results has a bit for each of Tiles that is in truth the result of an earlier
	// step. Such a number cannot be joined to another or take a decimal point.
	Results uint
	// MaxWork bounds the search of a hand that is too large to search in full, in rough nanoseconds. If it is 0,
	// that search goes on until its context's deadline or, without one, for [UsualWork].
	MaxWork int64
}

// UsualWork is about ten seconds' worth.
const UsualWork = 10_000_000_000

// Wholes returns whole numbers as values.
func Wholes(numbers []int64) []expr.Value {
	values := make([]expr.Value, len(numbers))
	for i, n := range numbers {
		values[i] = expr.Whole(n)
	}
	return values
}

// Integers is the reverse of [Wholes]. It reports false if a value is a fraction.
func Integers(values []expr.Value) (numbers []int64, whole bool) {
	numbers, whole = make([]int64, len(values)), true
	for i, v := range values {
		numbers[i], whole = v.Num, whole && v.Den == 1
	}
	return numbers, whole
}

// Distance returns how far a result is from the target. A fraction is a result
// only if it is the target, so its distance is 0.
func (p *Puzzle) Distance(result expr.Value) int64 {
	return max(result.Num-p.Target.Num, p.Target.Num-result.Num)
}

// Validate refuses a puzzle whose numbers are too large or are not allowed by its
// rules. It takes any number of tiles, since that limit depends on the job.
func (p *Puzzle) Validate() error {
	switch target := p.Target; {
	case len(p.Tiles) == 0:
		return fault.Missing("tiles", "there are no tiles")
	case !fits(target):
		return fault.Limit("target", "target %v is too large: its size must be below 2^53", target)
	case target.Den != 1 && p.Rules.Domain != expr.Rational:
		return notWhole("target", target)
	}
	return ValidateTiles("tiles", p.Tiles, p.Rules.Domain)
}

// ValidateTiles refuses a tile that is too large or is not in the domain.
func ValidateTiles(field string, tiles []expr.Value, domain expr.Domain) error {
	for _, tile := range tiles {
		switch {
		case !fits(tile):
			return fault.Limit(field, "tile %v is too large: its size must be below 2^53", tile)
		case domain.Holds(tile):
		case tile.Den != 1:
			return notWhole(field, tile)
		case tile.Num < 0:
			return fault.Hint(fault.Invalid(field, "tile %v is negative", tile), "rational values allow it")
		default:
			return fault.Hint(fault.Invalid(field, "tile 0 is not allowed when values are positive"), "natural and rational values allow it")
		}
	}
	return nil
}

// fits is Value.Bounded for a number from outside, which may even be math.MinInt64.
func fits(v expr.Value) bool { return v.Num > -expr.Bound && v.Bounded() }

func notWhole(field string, v expr.Value) error {
	return fault.Hint(fault.Invalid(field, "%v is not a whole number", v), "rational values allow it")
}
