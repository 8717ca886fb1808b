package reach

import (
	"math/bits"
	"slices"
	"sync/atomic"
)

// A bitmap is a set of small numbers, such as targets counted from an origin.
type bitmap []uint64

// emptied returns an empty set, in b's memory if it can, with room for count numbers.
func (b bitmap) emptied(count int64) bitmap {
	words := int((count + 63) / 64)
	b = slices.Grow(b[:0], words)[:words]
	clear(b)
	return b
}

func (b bitmap) add(i int64)      { b[i>>6] |= 1 << (i & 63) }
func (b bitmap) has(i int64) bool { return b[i>>6]>>(i&63)&1 != 0 }

// addRange adds the numbers from low to high.
func (b bitmap) addRange(low, high int64) {
	for ; low <= high; low = (low | 63) + 1 {
		b[low>>6] |= ^uint64(0) >> max(63-(high-low), 0) << (low & 63)
	}
}

func (b bitmap) count() (members int) {
	for _, word := range b {
		members += bits.OnesCount64(word)
	}
	return members
}

// isEmpty and remove are safe while other workers remove members.
func (b bitmap) isEmpty() bool {
	var union uint64
	for i := range b {
		union |= atomic.LoadUint64(&b[i])
	}
	return union == 0
}

func (b bitmap) remove(other bitmap) {
	for i, word := range other {
		if atomic.LoadUint64(&b[i])&word != 0 {
			atomic.AndUint64(&b[i], ^word)
		}
	}
}

// appendTo appends origin plus each member, in rising order.
func (b bitmap) appendTo(values []int64, origin int64) []int64 {
	for i, word := range b {
		for ; word != 0; word &= word - 1 {
			values = append(values, origin+int64(i<<6|bits.TrailingZeros64(word)))
		}
	}
	return values
}
