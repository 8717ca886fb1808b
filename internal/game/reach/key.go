package reach

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/reckon/reckon/internal/game/hands"
)

// A key names up to eight tiles: a byte for each, one more than its kind.
type key uint64

func (k key) size() int { return (bits.Len64(uint64(k)) + 7) / 8 }

func (k key) appendTo(hand hands.Hand) hands.Hand {
	for i := k.size() - 1; i >= 0; i-- {
		hand = append(hand, uint8(k>>(8*i))-1)
	}
	return hand
}

// without returns the key of all the tiles of a hand but the i-th.
func without(hand hands.Hand, i int) (k key) {
	for j, kind := range hand {
		if j != i {
			k = k<<8 | key(kind+1)
		}
	}
	return k
}

// subsets has the keys of the parts of a hand, by the masks that pick them.
type subsets struct {
	keys    []key
	repeats int // the tiles that are like the one before
}

// subsetsOf uses the memory of room if it can.
func subsetsOf(hand hands.Hand, room []key) subsets {
	s := subsets{keys: slices.Grow(room[:0], 1<<len(hand))[:1<<len(hand)]}
	s.keys[0] = 0
	for i, kind := range hand {
		with := s.keys[1<<i : 2<<i]
		for mask, k := range s.keys[:len(with)] {
			with[mask] = k<<8 | key(kind+1)
		}
		if i > 0 && kind == hand[i-1] {
			s.repeats |= 1 << i
		}
	}
	return s
}

// splits yields the distinct ways to take size tiles from the hand, and what is left.
func (s subsets) splits(size int) iter.Seq2[key, key] {
	return func(yield func(small, large key) bool) {
		all := len(s.keys) - 1
		halves := all == 1<<(2*size)-1
		for mask := 1<<size - 1; mask < all; mask = nextOfSameSize(mask) {
			// Of equal tiles, take the first ones; of two halves, the one with the first tile.
			if mask&s.repeats>>1&^mask != 0 || halves && mask&1 == 0 {
				continue
			}
			if !yield(s.keys[mask], s.keys[mask^all]) {
				return
			}
		}
	}
}

// nextOfSameSize returns the next number with as many bits set, by Gosper's method.
func nextOfSameSize(mask int) int {
	carried := mask + mask&-mask
	return carried | (mask^carried)>>2>>bits.TrailingZeros(uint(mask))
}
