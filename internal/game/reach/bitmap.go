package reach

import (
	"iter"
	"math/bits"
	"slices"
)

// A Bitmap is a set of small numbers, such as targets counted from the lowest.
type Bitmap []uint64

// NewBitmap returns a bitmap with room for the survey's targets.
func (s *Survey) NewBitmap() Bitmap { return Bitmap(nil).emptied(s.asked.high - s.asked.low + 1) }

// emptied returns an empty set, in b's memory if it can, with room for count numbers.
func (b Bitmap) emptied(count int64) Bitmap {
	words := int((count + 63) / 64)
	b = slices.Grow(b[:0], words)[:words]
	clear(b)
	return b
}

func (b Bitmap) add(i int64) { b[i>>6] |= 1 << (i & 63) }

// Has reports whether i is in the set.
func (b Bitmap) Has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

// Len returns the size of the set.
func (b Bitmap) Len() int {
	count := 0
	for _, word := range b {
		count += bits.OnesCount64(word)
	}
	return count
}

// All yields the members in rising order.
func (b Bitmap) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 | bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// What between yields.
const members, nonMembers uint64 = 0, ^uint64(0)

// between yields the members, or the others, from low to high.
func (b Bitmap) between(low, high int64, which uint64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for at := low; at <= high; at = (at | 63) + 1 {
			for word := (b[at>>6] ^ which) >> (at & 63); word != 0; word &= word - 1 {
				if i := at + int64(bits.TrailingZeros64(word)); i > high || !yield(i) {
					return
				}
			}
		}
	}
}
