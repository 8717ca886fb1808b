// Package trees is what the engines share: the sets of a hand's tiles and their splits
// (sets.go), and the code that turns a search for values into expressions, whether the
// easiest tree for a result (easiest.go) or one for each distinct solution (list.go).
package trees

import (
	"math/bits"

	"github.com/reckon/reckon/internal/game/expr"
)

// A Set is some of a hand's tiles, as a bit mask. A narrower one would leave a gap
// in a Part, which makes it slower to hash and compare.
type Set uint64

// Size returns the number of tiles in s.
func (s Set) Size() int { return bits.OnesCount64(uint64(s)) }

// appendAnySteps appends every last step that s can take, whatever the values.
func (s Set) appendAnySteps(steps []Step) []Step {
	for left := (s - 1) & s; left != 0; left = (left - 1) & s {
		for op := range expr.Div + 1 {
			if left > s^left || op == expr.Sub || op == expr.Div {
				steps = append(steps, Step{op, Part{left, Anything}, Part{s ^ left, Anything}})
			}
		}
	}
	return steps
}

// A Part is a set and a value that it makes with all its tiles.
type Part struct {
	Set   Set
	Value expr.Value
}

// Anything is the value of y in the steps 0 × y and 0 ÷ y.
var Anything expr.Value

// A Step is the last of a tree.
type Step struct {
	Op          expr.Op
	Left, Right Part
}

// A Source is a search of one hand.
type Source interface {
	// AppendSteps appends every last step that makes a part; a step may come twice.
	AppendSteps(steps []Step, p Part) []Step
	// Tile returns the tile of a set of one.
	Tile(Set) expr.Value
	// Apply returns x op y, if the rules allow it and the search keeps such a value.
	Apply(op expr.Op, x, y expr.Value) (expr.Value, bool)
}
