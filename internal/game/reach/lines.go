package reach

import (
	"math"
	"math/bits"

	"github.com/reckon/reckon/internal/game/radix"
)

// These are the inner loops: one value against a sorted list. Each searches the
// list for the stretch that can give a wanted value, or scans all of a short one.

// short is the length up to which a list is scanned. BenchmarkCensus is flat from 10 to 80.
const short = 40

// A factor is a number with its inverse, ⌈2^64 / value⌉, if it is 2 or more.
type factor struct {
	value   int64
	inverse uint64
}

func newFactor(v uint32) factor { return factor{int64(v), math.MaxUint64/uint64(max(v, 1)) + 1} }

// divide returns x ÷ a, and 1 if that is whole or else 0. The high word of x times
// the inverse is the quotient, and the low word is below the inverse exactly when
// a divides x (Lemire, Kaser and Kurz, 2019).
func (a factor) divide(x uint32) (quotient, whole uint64) {
	quotient, rest := bits.Mul64(a.inverse, uint64(x))
	_, whole = bits.Sub64(rest, a.inverse, 0)
	return quotient, whole
}

// from returns the sorted values that are at least low.
func from(values []uint32, low int64) []uint32 {
	switch {
	case len(values) == 0 || low <= int64(values[0]):
		return values
	case low > int64(values[len(values)-1]):
		return nil
	}
	return values[radix.Search(values, uint32(low)):]
}

func largestOf(rising []uint32) int64 {
	if len(rising) == 0 {
		return 0
	}
	return int64(rising[len(rising)-1])
}

// scans reports whether a list is best scanned: it is short, and a value that
// has no cell can be thrown away.
func (c *accumulator) scans(length int) bool { return length <= short && c.want.high < c.end }

// putSums gathers each x + a and |x − a|.
func (c *accumulator) putSums(xs []uint32, a int64) {
	if !c.scans(len(xs)) || !c.add || !c.subtract {
		if c.add {
			c.putShifted(xs, a)
		}
		if c.subtract {
			c.putShifted(xs, -a)
			c.putTakenFrom(xs, a)
		}
		return
	}
	cells, stamp, origin, bin := c.cells, c.stamp, c.origin, uint64(len(c.cells)-1)
	for _, x := range xs {
		difference := int64(x) - a
		difference = difference ^ difference>>63 - difference>>63
		cells[atMost(uint64(int64(x)+a-origin), bin)] = stamp
		cells[atMost(uint64(difference-origin), bin)] = stamp
	}
}

// atMost is min without the branch that the compiler takes for an address.
func atMost(x, limit uint64) uint64 {
	excess, below := bits.Sub64(x, limit, 0)
	return limit + excess&-below
}

// putShifted gathers each x + shift.
func (c *accumulator) putShifted(xs []uint32, shift int64) {
	c.putLine(from(xs, c.want.low-shift), 1, shift)
}

// putMultiples gathers each x × a, for an a above 0.
func (c *accumulator) putMultiples(xs []uint32, a int64) {
	if c.origin > 0 {
		xs = from(xs, (c.want.low+a-1)/a)
	}
	c.putLine(xs, a, 0)
}

// putLine gathers scale × x + shift while that is not too large. The first must not be below the origin.
func (c *accumulator) putLine(xs []uint32, scale, shift int64) {
	cells, stamp, offset := c.cells[:min(c.want.high+1, c.end)-c.origin], c.stamp, shift-c.origin
	for i, x := range xs {
		at := uint64(scale*int64(x) + offset)
		if at >= uint64(len(cells)) {
			if c.want.high >= c.end {
				c.listLine(xs[i:], scale, shift)
			}
			return
		}
		cells[at] = stamp
	}
}

func (c *accumulator) listLine(xs []uint32, scale, shift int64) {
	beyond := c.beyond
	for _, x := range xs {
		v := scale*int64(x) + shift
		if uint64(v) > uint64(c.want.high) {
			break
		}
		beyond = append(beyond, v)
	}
	c.beyond = beyond
}

// putTakenFrom gathers each a − x.
func (c *accumulator) putTakenFrom(xs []uint32, a int64) {
	if a < c.want.low {
		return
	}
	cells, stamp, low, origin := c.cells[:len(c.cells)-1], c.stamp, c.want.low, c.origin
	for _, x := range from(xs, a-c.want.high) {
		if v := a - int64(x); v < low {
			break
		} else if at := uint64(v - origin); at < uint64(len(cells)) {
			cells[at] = stamp
		} else {
			c.beyond = append(c.beyond, v)
		}
	}
}

// putQuotients gathers each x ÷ a that is whole, for the factors of a table.
func (c *accumulator) putQuotients(xs []uint32, divisors *table) {
	if c.putAllQuotients(xs, divisors.factorValues) {
		return
	}
	const most = math.MaxUint32 // no x is larger, and so the products below fit
	for _, a := range divisors.factors {
		low := uint64(min(c.want.low, most)) * uint64(a.value)
		if len(xs) > short {
			xs = from(xs, int64(min(low, most+1)))
		}
		for len(xs) > 0 && uint64(xs[0]) < low {
			xs = xs[1:]
		}
		switch {
		case len(xs) == 0:
			return
		case a.value == 1:
			c.putLine(xs, 1, 0)
		case a.value > 1:
			c.divideAll(xs, a)
		}
	}
}

func (c *accumulator) divideAll(xs []uint32, a factor) {
	cells, stamp, origin, bin := c.cells, c.stamp, uint64(c.origin), uint64(len(c.cells)-1)
	end := uint64(min(c.want.high+1, c.end))
	i := 0
	for ; i < len(xs); i++ {
		quotient, whole := a.divide(xs[i])
		if quotient >= end {
			break
		}
		cells[bin+(quotient-origin-bin)&-whole] = stamp
	}
	if c.want.high < c.end {
		return
	}
	for _, x := range xs[i:] {
		if quotient, whole := a.divide(x); whole != 0 && int64(quotient) <= c.want.high {
			c.beyond = append(c.beyond, int64(quotient))
		}
	}
}

// putTable gathers x + shift for each x of t: a word at a time for those in its bitmap.
func (c *accumulator) putTable(t *table, shift int64) {
	low, high := max(c.want.low, shift), min(c.want.high, t.covered()-1+shift)
	if high >= c.end {
		c.putShifted(t.values, shift)
		return
	}
	if low <= high {
		first, last := (low-c.origin)>>6, (high-c.origin)>>6
		at := c.origin + first<<6 - shift + 64 // the bitmap starts with a spare word
		marks := c.marks[first : last+1]
		orShifted(marks, t.bitmap[at>>6:], int(at&63))
	}
	if high < c.want.high {
		c.putShifted(t.values[t.inBitmap:], shift)
	}
}

// orShiftedPortable adds to marks the bits of source from an offset below 64.
func orShiftedPortable(marks, source []uint64, offset int) {
	kept := ^uint64(0) >> (offset & 63)
	previous := bits.RotateLeft64(source[0], -offset)
	for i, word := range source[1:][:len(marks)] {
		word = bits.RotateLeft64(word, -offset)
		marks[i] |= word ^ (word^previous)&kept
		previous = word
	}
}
