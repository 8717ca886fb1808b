package extended

import (
	"math/bits"
	"slices"

	"github.com/reckon/reckon/internal/game/expr"
)

// A table holds distinct values in the order in which they were added.
type table struct {
	values []expr.Value
	// slots is a hash index with linear probing, at most half full. A slot is 0, or
	// a position in values from 1.
	slots []int32
	shift int
}

// maxScanned is the most values that go without an index.
const maxScanned = 8

func hash(v expr.Value) uint64 {
	const golden, other = 0x9e3779b97f4a7c15, 0xd6e8feb86659fd93
	mixed := uint64(v.Num)*golden + uint64(v.Den)*other
	return (mixed ^ mixed>>32) * golden
}

// find returns the slot that holds v, or the empty one where it belongs.
func (t *table) find(v expr.Value) *int32 {
	for i := int(hash(v) >> t.shift); ; i = (i + 1) & (len(t.slots) - 1) {
		if slot := &t.slots[i]; *slot == 0 || t.values[*slot-1] == v {
			return slot
		}
	}
}

func (t *table) has(v expr.Value) bool {
	if len(t.slots) == 0 {
		return slices.Contains(t.values, v)
	}
	return *t.find(v) != 0
}

// add reports whether v is new.
func (t *table) add(v expr.Value) bool {
	if len(t.values) < maxScanned {
		if slices.Contains(t.values, v) {
			return false
		}
		t.values = append(t.values, v)
		return true
	}
	if 2*len(t.values) >= len(t.slots) {
		t.grow()
	}
	slot := t.find(v)
	if *slot != 0 {
		return false
	}
	t.values = append(t.values, v)
	*slot = int32(len(t.values))
	return true
}

func (t *table) grow() {
	size := max(2*len(t.slots), 8*maxScanned)
	t.values = slices.Grow(t.values, size/2-len(t.values))
	t.slots, t.shift = make([]int32, size), 64-bits.TrailingZeros(uint(size))
	for i, v := range t.values {
		*t.find(v) = int32(i + 1)
	}
}
