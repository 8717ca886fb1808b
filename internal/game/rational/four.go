package rational

import (
	"math/bits"

	"github.com/reckon/reckon/internal/game/expr"
)

// This file is a quick "no" for three or four tiles, the hands of most training sets.
//
// Drop the signs from a tree, whatever the rules, and take its result as a fifth
// leaf. A step is then a triple in which one number is the sum or the product of
// the other two, and the tree has no root. Every such tree of five leaves is two
// pairs and a single leaf that meet in one step, and there are 15 ways to cast
// them. A pair has five values. So 375 triples are tried, in float32, with the
// casts side by side in the lanes of a vector.
//
// With u = 2^−24, whole leaves below 2^24 are exact, and the value of a pair errs
// by at most u, relatively. No sum in a triple can cancel, so its two sides differ
// by at most 4u. Neighbouring floats are at least u apart, which leaves room in
// a tolerance of eight floats. A leaf of 0 would let the value of a pair be
// anything, so such hands are not filtered.

// casts has, for each lane, the leaves of the two pairs and then the single one.
// Leaf 4 is the result. The last lane only fills the vector.
var casts = [5][16]uint32{
	{4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 0, 0, 0, 0},
	{0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 1, 2, 3, 3},
	{1, 1, 2, 0, 0, 2, 0, 0, 1, 0, 0, 1, 2, 1, 1, 1},
	{2, 3, 3, 2, 3, 3, 1, 3, 3, 1, 2, 2, 3, 3, 2, 2},
	{3, 2, 1, 3, 2, 0, 3, 1, 0, 2, 1, 0, 4, 4, 4, 4},
}

// splitsByCast has, as a bit for each, the smaller sets that the last step takes in.
// Three tiles get a fourth, 1, which the result is multiplied by.
var splitsByCast = [...][16]uint16{
	3: {9: 1 << 0b100, 10: 1 << 0b010, 11: 1 << 0b001},
	4: {
		1 << 0b0001, 1 << 0b0001, 1 << 0b0001, 1 << 0b0010, 1 << 0b0010, 1 << 0b0010,
		1 << 0b0100, 1 << 0b0100, 1 << 0b0100, 1 << 0b1000, 1 << 0b1000, 1 << 0b1000,
		1<<0b0011 | 1<<0b1100, 1<<0b0101 | 1<<0b1010, 1<<0b1001 | 1<<0b0110,
	},
}

const everyCast, everySplit = 1<<16 - 1, 1<<64 - 1

// promisingSplits returns the splits by which all three or four tiles may make a result, as a bit for each smaller set.
func (h *hand) promisingSplits(result expr.Value) (splits uint64) {
	exact := [...]expr.Value{h.tiles[0], h.tiles[1], h.tiles[2], h.tiles[3], result}
	if h.count == 3 {
		exact[3] = expr.Whole(1)
	}
	var leaves [8]float32
	for i, leaf := range exact {
		size := leaf.Abs().Num
		if leaf.Den != 1 || size == 0 || size >= 1<<24 {
			return everySplit
		}
		leaves[i] = float32(size)
	}
	for pending := tryCasts(&leaves); pending != 0; pending &= pending - 1 {
		splits |= uint64(splitsByCast[h.count][bits.TrailingZeros16(pending)])
	}
	return splits
}
