package search

import (
	"math"
	"math/bits"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/radix"
	"github.com/reckon/reckon/internal/game/saturate"
)

// scratch is a walker's memory for building tables.
type scratch struct {
	values         []int64
	sorter         radix.Sorter
	entries, spare []entry
}

type entry = radix.Keyed[expr.Value]

type parts struct{ small, large *table }

// build makes the table of s from those of its parts.
func (w *walker) build(s set) *table {
	if s.size() == 1 {
		t := &table{keys: []int64{w.tile(s).Num}}
		if !w.whole {
			t.keys[0], t.fractions = keyOf(approximate(w.tile(s))), []expr.Value{w.tile(s)}
		}
		return t
	}
	// All the parts are fetched first: building one uses the scratch memory.
	splits := w.valueSplits(s)
	all := make([]parts, len(splits))
	for i, cut := range splits {
		all[i] = parts{w.table(cut.small), w.table(cut.large)}
	}
	if 2*s.size() > len(w.tiles) || w.oneChain() { // it is never the smaller part
		return w.tabulate(s, all, sumMoves|productMoves).indexed()
	}
	t := merge(w.tabulate(s, all, sumMoves), w.tabulate(s, all, productMoves))
	if !w.rules.Ops.Has(expr.Add) {
		t.terms = nil
	}
	if !w.rules.Ops.Has(expr.Mul) {
		t.factors = nil
	}
	return t.indexed()
}

// merge returns the table of all the values, with its terms and factors.
func merge(sums, products *table) *table {
	sumCount, productCount := len(sums.keys), len(products.keys)
	t := sums.emptyLike(sumCount + productCount)
	t.terms, t.factors = sums.emptyLike(productCount), sums.emptyLike(sumCount)
	for i, j := 0, 0; i < sumCount || j < productCount; {
		switch {
		case j == productCount || i < sumCount && sums.keys[i] < products.keys[j]:
			t.take(sums, i)
			t.factors.take(sums, i)
			i++
		case i < sumCount && sums.keys[i] == products.keys[j] && sums.unreduced(i).Compare(products.unreduced(j)) == 0:
			t.take(sums, i)
			i, j = i+1, j+1
		default:
			t.take(products, j)
			t.terms.take(products, j)
			j++
		}
	}
	return t
}

func (t *table) emptyLike(room int) *table {
	empty := &table{keys: make([]int64, 0, room)}
	if t.fractions != nil {
		empty.fractions = make([]expr.Value, 0, room)
	}
	return empty
}

func (t *table) take(from *table, i int) {
	if t.keys = append(t.keys, from.keys[i]); t.fractions != nil {
		t.fractions = append(t.fractions, from.fractions[i])
	}
}

// tabulate returns what s makes with one of some moves as its last step.
func (w *walker) tabulate(s set, all []parts, moves moveSet) *table {
	w.values, w.entries = w.values[:0], w.entries[:0]
	least, mayOverflow := w.span(s).low, w.sets[s].ceiling == math.MaxInt64
	for _, part := range all {
		for _, m := range w.moves {
			if !moves.has(m) || m == aOverXNegative {
				continue
			}
			small := part.small.operands(m)
			for i := 0; i < len(small.keys) && !w.cancelled; i++ {
				if w.whole {
					w.values = appendWhole(w.values, m, part.large.keys, small.keys[i], least)
				} else {
					w.addFractions(m, part.large.fractions, small.fractions[i], mayOverflow)
				}
				w.count(len(part.large.keys)/4 + 1)
			}
		}
	}
	if w.cancelled {
		w.values, w.entries = nil, nil
	}
	if w.whole {
		return &table{keys: slices.Clone(w.sorter.Distinct(w.values))}
	}
	w.spare = slices.Grow(w.spare[:0], len(w.entries))[:len(w.entries)]
	radix.SortKeyed(w.entries, w.spare)
	entries := slices.CompactFunc(w.entries, func(x, y entry) bool { return x.Key == y.Key && x.Item.Compare(y.Item) == 0 })
	t := &table{keys: make([]int64, len(entries)), fractions: make([]expr.Value, len(entries))}
	for i, e := range entries {
		t.keys[i], t.fractions[i] = e.Key, e.Item
	}
	return t
}

// appendWhole appends what a move makes of each of the rising xs, if that is
// whole, at least least, and does not overflow.
func appendWhole(values []int64, m move, xs []int64, a, least int64) []int64 {
	switch m {
	case xPlusA:
		for _, x := range xs {
			if x+a >= 0 {
				values = append(values, x+a)
			}
		}
	case xMinusA:
		for _, x := range xs {
			if x-a >= least {
				values = append(values, x-a)
			}
		}
	case aMinusX:
		for i := 0; i < len(xs) && a-xs[i] >= least; i++ {
			values = append(values, a-xs[i])
		}
	case xTimesA:
		for _, x := range xs {
			if high, low := bits.Mul64(uint64(x), uint64(a)); high == 0 && low <= math.MaxInt64 {
				values = append(values, x*a)
			}
		}
	case xOverA:
		for _, x := range xs {
			if a != 0 && x%a == 0 {
				values = append(values, x/a)
			}
		}
	case aOverX:
		for i := 0; i < len(xs) && (xs[i] <= a || a == 0); i++ {
			if xs[i] != 0 && a%xs[i] == 0 {
				values = append(values, a/xs[i])
			}
		}
	}
	return values
}

// addFractions adds to the entries what a move makes of each x. The bound on
// heights holds without reducing, so only what may overflow pays for a GCD.
func (w *walker) addFractions(m move, xs []expr.Value, a expr.Value, mayOverflow bool) {
	if m == xOverA && a.Num == 0 {
		return
	}
	entries, step := slices.Grow(w.entries, len(xs)), identity.after(m, a)
	for _, x := range xs {
		v := expr.Value{Num: int64(step.num.of(x)), Den: int64(step.den.of(x))}
		if mayOverflow && productOverflows(x, a) {
			var ok bool
			if v, ok = w.play(m, reduced(x), reduced(a)); !ok {
				continue
			}
		}
		if v.Den < 0 {
			v = expr.Value{Num: -v.Num, Den: -v.Den}
		}
		if v.Den != 0 && (v.Num >= 0 || w.signed) {
			entries = append(entries, entry{Key: keyOf(approximate(v)), Item: v})
		}
	}
	w.entries = entries
}

func productOverflows(x, y expr.Value) bool {
	return saturate.Mul(game.Height(x), game.Height(y)) == math.MaxInt64
}

func reduced(v expr.Value) expr.Value { return expr.Reduced(v.Num, v.Den) }
