package search

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/saturate"
	"github.com/reckon/reckon/internal/game/trees"
)

// A set is some of a hand's sorted tiles, as a bit mask. Of equal tiles it holds
// the first ones, so each multiset has one mask, and the masks of its parts are
// submasks of it.
type set uint16

func (s set) size() int { return bits.OnesCount16(uint16(s)) }

// A split is one way to cut a set in two.
type split struct {
	small, large set
	// ceiling bounds the whole values whose last step is here, with a factor if
	// it multiplies (see chains.go).
	ceiling int64
}

// A hand is the state of one search: its tiles and what is known of each set.
// Walkers on several goroutines share it.
type hand struct {
	ctx   context.Context
	rules expr.Rules
	tiles []expr.Value // sorted by size
	moves []move

	leastTiles int  // in a solution
	natural    bool // no tile is a fraction or negative
	whole      bool // nor is any value
	signed     bool // negative values are kept

	first  []set // maps any mask to the set of the same tiles
	bySize [expr.MaxTiles + 1][]set
	sets   []setState
	stored atomic.Int64 // bytes in tables
}

type setState struct {
	// ceiling bounds the size of the set's values and of its parts' values. It
	// is math.MaxInt64 if they may overflow.
	ceiling    int64
	table      atomic.Pointer[table]
	building   sync.Mutex
	cutOnce    sync.Once
	splits     []split
	sumCeiling int64 // bounds the values that end in + or −; set with splits
}

// newHand prepares a search. Negative results are sure to be found only if negatives is set.
func newHand(ctx context.Context, p *game.Puzzle, negatives bool) *hand {
	h := &hand{ctx: ctx, rules: p.Rules, tiles: slices.Clone(p.Tiles), leastTiles: p.LeastTiles()}
	h.natural, h.signed = p.HasNaturalTiles(), p.Signed(negatives)
	if h.rules.Domain == expr.Rational && h.natural && !h.signed && !h.rules.Ops.Has(expr.Div) {
		h.rules.Domain = expr.Natural // nothing else can come up
	}
	h.whole = h.rules.Domain != expr.Rational
	h.moves = allowedMoves(h.rules.Ops, h.whole, h.signed)
	// In 0 × a tile, the walk needs the 0 to come first.
	slices.SortFunc(h.tiles, func(x, y expr.Value) int { return cmp.Or(x.Abs().Compare(y.Abs()), x.Compare(y)) })
	h.first = make([]set, 1<<len(h.tiles))
	trees.FillFirst(h.first, h.tiles)
	h.sets = make([]setState, len(h.first))
	for mask, s := range h.first[1:] {
		if int(s) == mask+1 {
			h.bySize[s.size()] = append(h.bySize[s.size()], s)
			h.sets[s].ceiling = h.ceiling(s)
		}
	}
	return h
}

func (h *hand) all() set { return set(len(h.first) - 1) }

func (h *hand) tile(s set) expr.Value { return h.tiles[bits.TrailingZeros16(uint16(s))] }

// splits returns the ways to cut s, the most uneven first.
func (h *hand) splits(s set) []split {
	state := &h.sets[s]
	state.cutOnce.Do(func() {
		for small, large := range trees.Splits(h.first, s) {
			state.splits = append(state.splits, h.newSplit(small, large))
			state.sumCeiling = max(state.sumCeiling, saturate.Add(h.sets[small].ceiling, h.sets[large].ceiling))
		}
		slices.SortStableFunc(state.splits, func(x, y split) int { return x.small.size() - y.small.size() })
	})
	return state.splits
}

func (h *hand) newSplit(small, large set) split {
	if !h.whole {
		return split{small, large, math.MaxInt64}
	}
	a, x := h.sets[small].ceiling, h.sets[large].ceiling
	factor := a
	if h.splits(small) != nil && !h.oneChain() {
		factor = h.sets[small].sumCeiling
	}
	return split{small, large, max(saturate.Add(a, x), saturate.Mul(factor, x))}
}

// oneChain reports whether all the operators are of one kind: + and −, or × and ÷.
func (h *hand) oneChain() bool {
	return h.rules.Ops>>expr.Mul == 0 || h.rules.Ops&(1<<expr.Mul-1) == 0
}

// valueSplits returns enough of the splits of s to make each of its values.
//
// In one chain the last step can take in a single tile. If + is allowed, let it
// be a subtracted one, if there is any: the rest is larger than the result, so
// legal, and is written with what adds first. With − alone and negative values,
// the same works while two tiles are subtracted, and if only a is, the result is
// b − x for any other tile b. So too for × and ÷.
func (h *hand) valueSplits(s set) []split {
	splits := h.splits(s)
	if h.oneChain() && (!h.whole || h.rules.Ops.Has(expr.Add) || h.rules.Ops.Has(expr.Mul)) {
		if end := slices.IndexFunc(splits, func(cut split) bool { return cut.small.size() > 1 }); end >= 0 {
			return splits[:end]
		}
	}
	return splits
}

// ceiling bounds the values of s from the ceilings of its parts.
func (h *hand) ceiling(s set) int64 {
	ops, rational := h.rules.Ops, h.rules.Domain == expr.Rational
	tile, rest := h.tile(s).Num, h.first[s&(s-1)]
	if rational && ops.Has(expr.Div) || !h.natural {
		return saturate.Mul(game.Height(h.tile(s)), max(h.sets[rest].ceiling, 1))
	}
	grows := func(x, y int64) int64 {
		most := max(x, y)
		if ops.Has(expr.Add) || rational && ops.Has(expr.Sub) {
			most = saturate.Add(x, y)
		}
		if ops.Has(expr.Mul) {
			most = max(most, saturate.Mul(x, y))
		}
		return most
	}
	// Only a tile below 2 makes the place of the cut matter. Otherwise the best
	// is to multiply, or failing that to add, throughout.
	most := grows(tile, h.sets[rest].ceiling)
	if tile < 2 {
		for small := (s - 1) & s; small > s^small; small = (small - 1) & s {
			most = max(most, grows(h.sets[h.first[small]].ceiling, h.sets[h.first[s^small]].ceiling))
		}
	}
	return most
}

// apply returns x op y if the search keeps such a value.
func (h *hand) apply(op expr.Op, x, y expr.Value) (expr.Value, bool) {
	v, ok := expr.Apply(op, x, y)
	return v.Keep(ok && h.keeps(v))
}

func (h *hand) keeps(v expr.Value) bool { return h.rules.Domain.Holds(v) && (v.Num >= 0 || h.signed) }
