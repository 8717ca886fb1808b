package extended

import (
	"slices"

	"github.com/reckon/reckon/internal/game/expr"
)

// A move is an operator, the side on which the smaller part of a split stands, and
// whether the value of either part is negated first.
type move struct {
	op                     expr.Op
	smallLeft              bool
	minusSmall, minusLarge bool
}

// operands puts a of the smaller part and x of the larger on their sides.
func (m move) operands(a, x expr.Value) (left, right expr.Value) {
	if m.minusSmall {
		a = a.Negated()
	}
	if m.minusLarge {
		x = x.Negated()
	}
	if m.smallLeft {
		return a, x
	}
	return x, a
}

// A purpose says what moves are wanted for. They differ only under negation,
// where tables hold the sizes of values.
type purpose uint8

const (
	forValues     purpose = iota // enough moves to give every size
	forTrees                     // every move, with either sign of the smaller part
	forPlainTrees                // the same, less some that are sure to need a negation
)

// moves holds those that join the parts of a split, by their purpose.
type moves [3][]move

// newMoves returns the moves of a split whose smaller part may stand on the left, the right or either.
func newMoves(rules expr.Rules, left, right bool) *moves {
	var plain []move
	for op := range expr.Pow + 1 {
		if rules.Allows(op) && right {
			plain = append(plain, move{op: op})
		}
		if rules.Allows(op) && left && (!right || op != expr.Add && op != expr.Mul) {
			plain = append(plain, move{op: op, smallLeft: true})
		}
	}
	if !rules.Negate {
		return &moves{plain, plain, plain}
	}
	// The size of ±x ± a is x + a or |x − a|, in whatever order they stand. The sign of a factor or
	// of a base does not change the size of the result, so only that of an exponent is left to try.
	sizes, signed := []move{{op: expr.Add}, {op: expr.Sub}}, slices.Clone(plain)
	for _, m := range plain {
		if m.op >= expr.Mul {
			sizes = append(sizes, m)
		}
		if m.op == expr.Pow {
			sizes = append(sizes, move{op: m.op, smallLeft: m.smallLeft, minusSmall: !m.smallLeft, minusLarge: m.smallLeft})
		}
		signed = append(signed, move{op: m.op, smallLeft: m.smallLeft, minusSmall: true})
	}
	return &moves{sizes, signed, plain}
}

// movesFor returns the moves of a split for a purpose.
func (cut split) movesFor(purpose purpose) []move {
	// Only a lone tile that is not negative is sure to make no negative value without a negation.
	if purpose == forPlainTrees && (cut.small.size > 1 || cut.small.written[0].Value.Num < 0) {
		purpose = forTrees
	}
	return cut.moves[purpose]
}
