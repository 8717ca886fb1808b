// Package rational answers questions about up to six tiles under any rules of
// the four operators: by which last steps a set of tiles makes a value
// (backward.go), and which whole result is nearest to a target (forward.go).
//
// # Fractions without a GCD
//
// A value is a numerator and a denominator that are never reduced, so a step
// costs a few multiplications. While both are below 2^53 they convert to floats
// exactly, and a division rounds correctly. Equal fractions therefore have equal
// quotients, however they are written, and the quotient can be hashed. It only
// filters: a match is confirmed in integers.
//
// # Why 53 bits are enough
//
// Let the height of p/q be |p| + q. Reduced or not, the height of x op y is at
// most the product of the heights of x and y. Call the n tiles and the result the
// leaves. Forward, a value that is hashed or scanned has at most n − 1 tiles, or
// is a pair. Backward, a part's value can be worked out from the leaves outside
// it, so in lowest terms their product bounds its height; and a question takes in
// more tiles only while two are left. Either way at most max(n − 1, 2) leaves take
// part, and hand.serves checks the product of that many of the greatest heights.
package rational

import (
	"math"
	"math/bits"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/saturate"
	"github.com/reckon/reckon/internal/game/trees"
)

const maxTiles = 6

// MaxTiles returns the most tiles that this package takes under some rules.
func MaxTiles(rules expr.Rules) int {
	if rules.Extended() {
		return 0
	}
	return maxTiles
}

// A set holds, of equal tiles, the first ones, so each multiset has one mask.
type set = trees.Set

// A split is one way to cut a set in two.
type split struct{ small, large set }

// A layout is the sets and splits of all hands whose equal tiles are in the same places.
type layout struct {
	bySize [maxTiles + 1][]set
	splits [1 << maxTiles][]split
}

func newLayout(sorted []expr.Value) *layout {
	l, first := new(layout), make([]set, 1<<len(sorted))
	trees.FillFirst(first, sorted)
	for mask, s := range first {
		if s == set(mask) {
			l.bySize[s.Size()] = append(l.bySize[s.Size()], s)
			for small, large := range trees.Splits(first, s) {
				l.splits[s] = append(l.splits[s], split{small, large})
			}
		}
	}
	return l
}

// A hand is the working memory of a search. Once it has grown, using it again allocates nothing.
type hand struct {
	*layout
	layouts [maxTiles + 1][1 << maxTiles]*layout

	count   int
	tiles   [maxTiles]expr.Value
	heights [maxTiles]int64

	moves moves
	whole bool  // no value is a fraction
	least int64 // no value is below this: 0, 1 or math.MinInt64

	tables [1 << maxTiles]table
	built  uint64 // the sets whose tables are of this hand
	// tabled is the most tiles of a set that is looked up. Larger ones are split.
	tabled int

	swept sweep
}

// reset readies h for 1 to maxTiles tiles. Negative values are kept only if signed is set.
func (h *hand) reset(tiles []expr.Value, rules expr.Rules, signed bool) {
	h.count = len(tiles)
	for i, tile := range tiles {
		for ; i > 0 && game.Height(h.tiles[i-1]) >= game.Height(tile) && before(tile, h.tiles[i-1]); i-- {
			h.tiles[i] = h.tiles[i-1]
		}
		h.tiles[i] = tile
	}
	var repeats set
	for i, tile := range h.tiles[:h.count] {
		if h.heights[i] = game.Height(tile); i > 0 && tile == h.tiles[i-1] {
			repeats |= 1 << i
		}
	}
	known := &h.layouts[h.count][repeats]
	if *known == nil {
		*known = newLayout(h.tiles[:h.count])
	}
	h.layout, h.built, h.tabled, h.swept.size = *known, 0, 2, 0
	h.moves, h.whole, h.least = movesOf(rules.Ops), rules.Domain != expr.Rational, 0
	switch {
	case signed:
		h.least = math.MinInt64
	case rules.Domain == expr.Positive:
		h.least = 1
	}
}

func before(x, y expr.Value) bool { return game.Height(x) < game.Height(y) || x.Num < y.Num }

// serves reports whether the hand and a result are small enough for this package.
func (h *hand) serves(result expr.Value) bool {
	product, all, spare := int64(1), int64(1), game.Height(result)
	for i, tile := range slices.Backward(h.heights[:h.count]) {
		all = saturate.Mul(all, tile)
		if i > 0 || h.count <= 2 {
			product, spare = saturate.Mul(product, max(tile, spare)), min(tile, spare)
		}
	}
	return product < 1<<53 && all < math.MaxInt64
}

// Tile returns the tile of a set of one.
func (h *hand) Tile(s trees.Set) expr.Value { return h.tiles[bits.TrailingZeros64(uint64(s))] }

// Apply returns x op y, if the rules allow it and h keeps such a value.
func (h *hand) Apply(op expr.Op, x, y expr.Value) (expr.Value, bool) {
	v, ok := expr.Apply(op, x, y)
	return v.Keep(ok && h.moves&(1<<op) != 0 && h.keeps(fractionOf(v)))
}

// prepare decides on tables for questions to s. Tables of all but one tile would
// take far longer to build than to do without.
func (h *hand) prepare(s set) { h.tabled = max(h.tabled, s.Size()-2) }
