package reach

import (
	"math"
	"slices"

	"github.com/reckon/reckon/internal/game/expr"
)

func (f *finder) build(k key) *table {
	var kinds [largestTable]uint8
	hand := k.appendTo(kinds[:0])
	t := &table{size: len(hand)}
	if t.size == 1 {
		t.values = []uint32{uint32(f.pool.Kinds[hand[0]])}
		t.terms, t.factorValues, t.factors = t.values, t.values, []factor{newFactor(t.values[0])}
		if t.values[0] == 1 && !f.rules.UseAll { // see classify
			t.factorValues = nil
		}
		return t
	}
	// All the parts are fetched first: building one uses the scratch memory.
	parts, operands := f.appendParts(make([]part, 0, 16), k)
	var room [expr.MaxTiles]int64
	want := f.useful(k, f.pool.AppendLargest(room[:0], hand))
	fewer := parts // their values need not be listed again
	if f.rules.UseAll {
		fewer = nil
	}
	if t.size <= f.halfHand {
		f.list(t, parts, fewer, want)
	} else {
		f.table.prepare(f.steps, want, window{0, min(want.high, cellsPerOperand*operands)})
		f.accumulate(&f.table, parts)
		t.values = f.sorted(&f.table, fewer)
	}
	if len(t.values) > short {
		t.addBitmap(2*f.high, fewer)
	}
	return t
}

// appendParts appends the splits of some tiles, and counts the values of their larger parts.
func (f *finder) appendParts(parts []part, k key) (_ []part, operands int64) {
	var kinds [largestTable]uint8
	hand := k.appendTo(kinds[:0])
	var room [1 << quickTable]key
	subsets := subsetsOf(hand, room[:])
	for size := 1; size <= len(hand)/2; size++ {
		for small, large := range subsets.splits(size) {
			parts = append(parts, part{f.lookUp(small), f.lookUp(large)})
			operands += int64(len(parts[len(parts)-1].large.values))
		}
	}
	return parts, operands
}

// useful returns a window that holds every value of the tiles k that can lead to a target. The
// remaining tiles of the hand must be no more and no larger than those in others.
func (f *finder) useful(k key, others []int64) window {
	own := int64(1)
	for ; k != 0; k >>= 8 {
		own = bound(own-1, f.pool.Kinds[uint8(k)-1:][:1])
	}
	return window{f.least, min(own, bound(f.high, others), math.MaxUint32)}
}

// cellsPerOperand is how large a table's accumulator is, for the values that go into
// it. BenchmarkCensus and BenchmarkReach are flat from 8 to 16, and slower from 32.
const cellsPerOperand = 12

// accumulate gathers all that the parts make, in an accumulator whose origin is 0.
func (f *finder) accumulate(c *accumulator, parts []part) {
	for _, p := range parts {
		c.addSums(p)
		c.addProducts(p)
	}
	clear(c.cells[:f.least]) // 0, if it is not allowed
	c.cells[len(c.cells)-1] = 0
}

// sorted returns the values in an accumulator, in rising order. It leaves out the values of the parts in
// without, except those too high to have a mark. Keeping those loses nothing.
func (f *finder) sorted(c *accumulator, without []part) []uint32 {
	c.pack()
	c.marks[0] &^= uint64(f.least)
	for _, p := range without {
		for _, t := range [...]*table{p.small, p.large} {
			for _, v := range t.values {
				if int64(v) >= c.end {
					break
				}
				c.marks[v>>6] &^= 1 << (v & 63)
			}
		}
	}
	beyond := f.sorter.Distinct(c.beyond)
	f.gaps = c.marks.appendTo(f.gaps[:0], 0)
	return appendNarrow(appendNarrow(make([]uint32, 0, len(f.gaps)+len(beyond)), f.gaps), beyond)
}

// list fills in a table by way of lists, which also tell its terms and factors.
func (f *finder) list(t *table, parts, fewer []part, want window) {
	c := &f.scratch.table
	c.prepare(f.steps, want, window{0, -1})
	for _, p := range fewer {
		c.addValues(p.small, want.high)
		c.addValues(p.large, want.high)
	}
	inherited := len(c.beyond)
	for _, p := range parts {
		c.addSums(p)
	}
	sums := len(c.beyond)
	for _, p := range parts {
		c.addProducts(p)
	}
	for i, v := range c.beyond {
		switch {
		case i < inherited:
			c.beyond[i] = v<<3 | needsFewer
		case i < sums && c.add:
			c.beyond[i] = v<<3 | notTerm
		case i >= sums && c.multiply:
			c.beyond[i] = v<<3 | notFactor
		default:
			c.beyond[i] = v << 3
		}
	}
	t.classify(f.sorter.Distinct(c.beyond), f.rules)
}

// These tags go below a value to say how it was made, so that one sort does for all.
const notTerm, notFactor, needsFewer = 1, 2, 4

// classify fills in a table from its sorted, tagged values.
func (t *table) classify(tagged []int64, rules expr.Rules) {
	n := len(tagged)
	room := make([]uint32, 3*n)
	t.values, t.terms, t.factorValues = room[:0:n], room[n:n:2*n], room[2*n:2*n]
	for i := 0; i < n; {
		v, tags := tagged[i]>>3, int64(0)
		for ; i < n && tagged[i]>>3 == v; i++ {
			tags |= tagged[i]
		}
		if tags&needsFewer != 0 {
			continue
		}
		t.values = append(t.values, uint32(v))
		if tags&notTerm == 0 {
			t.terms = append(t.terms, uint32(v))
		}
		if tags&notFactor == 0 && (v != 1 || rules.UseAll) { // × 1 and ÷ 1 only use up tiles
			t.factorValues = append(t.factorValues, uint32(v))
		}
	}
	t.factors = make([]factor, len(t.factorValues))
	for i, v := range t.factorValues {
		t.factors[i] = newFactor(v)
	}
}

func appendNarrow(narrow []uint32, values []int64) []uint32 {
	narrow = slices.Grow(narrow, len(values))
	for _, v := range values {
		narrow = append(narrow, uint32(v))
	}
	return narrow
}
