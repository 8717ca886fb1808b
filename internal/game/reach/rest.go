package reach

import (
	"math/bits"
	"sync/atomic"

	"github.com/reckon/reckon/internal/game/saturate"
)

// A rest is all the tiles of a hand but one. The tables of rests are the most numerous
// and the longest, and each is only ever joined to a lone tile. So they are not sorted,
// listed or kept. A rest is built once for a whole batch, and while it is still in its
// accumulator, and in the cache, it is joined to the lone tile of every hand that has it.
//
// With the tile a and a value x of the rest, the sums x + a and x − a are shifts of the rest's bitmap,
// and x × a spreads that bitmap out. Those leave few gaps, and each gap is worked backward through
// x ÷ a, a − x and a ÷ x to the one x that would close it, which is looked up.

// A restIndex lists the rests of a batch, each with a chain of the hands that have it.
type restIndex struct {
	keys   []key
	places map[key]int32 // in keys
	last   []int32       // for each rest, the link that was added last
	links  []link
}

type link struct {
	hand     int32
	previous int32 // −1 at the end of the chain
	tile     uint8 // the kind that the rest lacks
}

// collect indexes the hands that still have gaps.
func (r *restIndex) collect(b *Batch) {
	if r.places == nil {
		r.places = map[key]int32{}
	}
	r.keys, r.last, r.links = r.keys[:0], r.last[:0], r.links[:0]
	clear(r.places)
	for i := range b.Len() {
		hand := b.Hand(i)
		if len(hand) < 3 || len(hand)-1 > b.survey.widest || !b.survey.sweepsWholes(hand) || b.gapsOf(i).isEmpty() {
			continue
		}
		for j, tile := range hand {
			if j > 0 && tile == hand[j-1] {
				continue
			}
			rest := without(hand, j)
			place, known := r.places[rest]
			if !known {
				place = int32(len(r.keys))
				r.places[rest], r.keys, r.last = place, append(r.keys, rest), append(r.last, -1)
			}
			r.links = append(r.links, link{int32(i), r.last[place], tile})
			r.last[place] = int32(len(r.links) - 1)
		}
	}
}

// A taker is a hand that needs a rest.
type taker struct {
	gaps bitmap
	tile *table
}

// restCellsPerOperand limits the cells of a rest, for each value that goes into it. Within the limit, every
// useful value has a cell. Past it, the rest has as many cells as any other table, and lists its higher values.
// The rests of the standard game need about 100.
const restCellsPerOperand = 256

// sweepRest joins a rest to the lone tile of each hand that has it. Other workers
// may close gaps of the same hands meanwhile.
func (f *finder) sweepRest(b *Batch, place int) {
	f.takers = f.takers[:0]
	var largest int64
	for at := f.rests.last[place]; at >= 0; at = f.rests.links[at].previous {
		link := f.rests.links[at]
		if gaps := b.gapsOf(int(link.hand)); !gaps.isEmpty() {
			f.takers = append(f.takers, taker{gaps, f.lookUp(key(link.tile + 1))})
			largest = max(largest, f.pool.Kinds[link.tile])
		}
	}
	if len(f.takers) == 0 {
		return
	}
	k := f.rests.keys[place]
	parts, operands := f.appendParts(f.parts[:0], k)
	f.parts = parts
	want, shifted := f.useful(k, []int64{largest}), f.high+largest
	want.high = min(want.high, highest(parts))
	cells := max(want.high, shifted)
	if cells > restCellsPerOperand*operands {
		cells = cellsPerOperand * operands
	}
	if cells < shifted { // a bitmap would be mostly empty, so the rest gets a table like any part
		for _, t := range f.takers {
			c, p := f.emptyHand(), part{t.tile, f.lookUp(k)}
			f.addUnused(c, p)
			f.addUnused(c, parts...)
			c.addSums(p)
			c.addProducts(p)
			c.pack()
			t.gaps.remove(c.marks)
		}
		return
	}
	values := &f.table
	values.prepareCells(f.steps, want, window{0, cells})
	f.accumulate(values, parts)
	f.rest.bitmap = f.rest.bitmap.emptied(shifted + 1 + 2*64)
	pack(f.rest.bitmap[1:len(f.rest.bitmap)-1], values.cells, values.stamp)
	if !f.rules.UseAll {
		f.rest.bitmap.addTables(parts)
	}
	f.rest.values = appendNarrow(f.rest.values[:0], values.beyond)
	for _, t := range f.takers {
		f.join(values, t)
	}
}

// highest returns an upper bound on what the parts make.
func highest(parts []part) (high int64) {
	for _, p := range parts {
		x, a := largestOf(p.large.values), largestOf(p.small.values)
		high = max(high, x+a, saturate.Mul(x, a))
	}
	return high
}

// join closes each gap that one step makes from a hand's lone tile a and a value x of its rest.
//
// The rest's low values are in the cells of the accumulator, and those up to the highest target plus a are in
// f.rest.bitmap too. Its other values are in f.rest.values, in no order. They are above the highest target plus
// a, so only x ÷ a can bring them down to a target.
func (f *finder) join(values *accumulator, t taker) {
	c, a, rest := f.emptyHand(), t.tile.factors[0], &table{bitmap: f.rest.bitmap}
	if c.add {
		c.putTable(rest, a.value)
	}
	if c.subtract {
		c.putTable(rest, -a.value)
	}
	// The result is x itself if a is left over, or is a 1 that multiplies or divides.
	if !f.rules.UseAll || a.value == 1 && (c.multiply || c.divide) {
		c.putTable(rest, 0)
	}
	switch {
	case a.value > 1 && c.multiply:
		orSpread(c.marks, rest.bitmap[1:], c.origin, a.value)
	case a.value == 0 && c.multiply && c.want.low == 0:
		c.marks.add(0)
	}
	// Neither a − x nor a ÷ x is above a, so only the gaps up to a are worked backward through them.
	for i := int64(0); i < int64(len(t.gaps)) && max(c.origin+i<<6, c.want.low) <= a.value; i++ {
		for word := atomic.LoadUint64(&t.gaps[i]) &^ c.marks[i]; word != 0; word &= word - 1 {
			gap := c.origin + i<<6 + int64(bits.TrailingZeros64(word))
			if gap <= a.value && (c.subtract && values.hasCell(a.value-gap) ||
				c.divide && gap > 0 && a.value%gap == 0 && values.hasCell(a.value/gap)) {
				c.marks.add(gap - c.origin)
			}
		}
	}
	if a.value > 1 && c.divide {
		if len(f.rest.values) > 0 && c.want.high*a.value >= values.end {
			c.putListedQuotients(f.rest.values, t.tile)
			c.pack()
		}
		if top := min(values.want.high+1, values.end); c.origin*a.value < top {
			probe(c.marks, t.gaps, values.cells[c.origin*a.value:top], a.value, values.stamp)
		}
	}
	t.gaps.remove(c.marks)
}

// probePortable adds to marks each gap whose cell has the stamp. The cells of the gaps are a apart.
func probePortable(marks, gaps bitmap, cells []uint8, a int64, stamp uint8) {
	for i := range marks {
		var found uint64
		for word := atomic.LoadUint64(&gaps[i]) &^ marks[i]; word != 0; word &= word - 1 {
			at := bits.TrailingZeros64(word)
			x := uint64(i<<6|at) * uint64(a)
			if x >= uint64(len(cells)) {
				marks[i] |= found
				return
			}
			_, differs := bits.Sub64(0, uint64(cells[x]^stamp), 0)
			found |= (differs ^ 1) << (at & 63)
		}
		marks[i] |= found
	}
}

// putListedQuotients gathers each x ÷ a that is whole, for xs in any order and a tile a above 1.
func (c *accumulator) putListedQuotients(xs []uint32, tile *table) {
	if c.putAnyQuotients(xs, tile.values) {
		return
	}
	a, bin := tile.factors[0], uint64(len(c.cells)-1)
	for _, x := range xs {
		quotient, whole := a.divide(x)
		c.cells[atMost(quotient-uint64(c.origin)|(whole-1), bin)] = c.stamp
	}
}

// orSpreadPortable adds to marks, which count from origin, a times each member of source.
func orSpreadPortable(marks, source bitmap, origin, a int64) {
	end := origin + 64*int64(len(marks))
	for x := (origin + a - 1) / a; x*a < end; x++ {
		at := x*a - origin
		marks[at>>6] |= source[x>>6] >> (x & 63) & 1 << (at & 63)
	}
}
