package extended

import (
	"math/big"
	"math/bits"
	"slices"
	"strconv"

	"github.com/reckon/reckon/internal/game/expr"
)

// A written is a number that tiles spell.
type written struct {
	expr.Node
	padded bool // it has a tile 0 that changes nothing, as in 0.4 or 4.0
}

// appendWritten appends the numbers that all the tiles of a mask spell.
func (s *solver) appendWritten(numbers []written, mask uint) []written {
	if mask&(mask-1) == 0 {
		tile := s.tiles[bits.TrailingZeros(mask)]
		numbers = append(numbers, written{Node: expr.Tile(tile.Value)})
		if s.rules.With.Has(expr.Recurring) && tile.spells && 0 < tile.Num && tile.Num <= 9 {
			if v, ok := s.apply(expr.Div, tile.Value, expr.Whole(9)); ok {
				numbers = append(numbers, written{Node: expr.Written(expr.Repeating, v, 1, 1)})
			}
		}
		if !s.rules.With.Has(expr.Decimal) || tile.Num == 0 {
			return numbers
		}
	} else if !s.rules.With.Has(expr.Concat) {
		return numbers
	}
	return s.appendOrders(numbers, "", nil, mask)
}

// appendOrders appends the numbers that begin with digits and go on with the rest of the tiles, in every
// order that is allowed. starts has the place in digits at which each tile so far begins.
func (s *solver) appendOrders(numbers []written, digits string, starts []int, rest uint) []written {
	if rest == 0 {
		return s.appendPoints(numbers, digits, starts)
	}
	var last tile
	for pending := rest; pending != 0; pending &= pending - 1 {
		i := bits.TrailingZeros(pending)
		if tile := s.tiles[i]; tile != last && tile.spells {
			last = tile
			numbers = s.appendOrders(numbers, digits+strconv.FormatInt(tile.Num, 10), append(starts, len(digits)), rest&^(1<<i))
		}
		if s.rules.InOrder {
			break
		}
	}
	return numbers
}

// appendPoints appends digits with no point, and with one before each tile.
func (s *solver) appendPoints(numbers []written, digits string, starts []int) []written {
	var points []int
	if len(starts) > 1 {
		points = append(points, len(digits))
	}
	if s.rules.With.Has(expr.Decimal) {
		points = append(points, starts...)
	}
	for _, point := range points {
		if point > 1 && digits[0] == '0' {
			continue
		}
		v, ok := decimal(digits[:point], digits[point:])
		if !ok || !s.rules.Domain.Holds(v) {
			continue
		}
		op, places := expr.Joined, len(digits)-point
		if point == 0 {
			op = expr.Pointed
		}
		// Tiles 1 and 11 spell 111 in two ways.
		if number := expr.Written(op, v, places, len(starts)); !slices.ContainsFunc(numbers, func(w written) bool { return w.Node == number }) {
			endsInZero := places > 0 && digits[starts[len(starts)-1]] == '0'
			numbers = append(numbers, written{number, endsInZero || point == 1 && digits[0] == '0'})
		}
	}
	return numbers
}

// decimal returns the number with these digits before and after its point, if it is below the bound.
func decimal(before, after string) (expr.Value, bool) {
	if after == "" {
		n, err := strconv.ParseInt(before, 10, 64)
		return expr.Whole(n).Keep(err == nil && n < expr.Bound)
	}
	r, _ := new(big.Rat).SetString(before + "." + after)
	v, ok := expr.FromRat(r)
	return v.Keep(ok && v.Bounded())
}
