package trees

import (
	"iter"
	"math/bits"
)

// A Mask picks some of a hand's sorted tiles. The engines call it a set if, of equal
// tiles, it picks the first ones. Each multiset of tiles is then just one set.
type Mask interface{ ~uint16 | ~uint | ~uint64 }

// FillFirst maps each mask over sorted tiles to the set of the same tiles.
func FillFirst[M Mask, Tile comparable](first []M, tiles []Tile) {
	var start M // the bit of the first tile equal to this one
	for i, tile := range tiles {
		if i == 0 || tile != tiles[i-1] {
			start = 1 << i
		}
		for mask, s := range first[:1<<i] {
			first[mask|1<<i] = s | (s + start)
		}
	}
}

// Splits yields each way to cut a set into two sets once, with the part of fewer tiles first.
func Splits[M Mask](first []M, set M) iter.Seq2[M, M] {
	return func(yield func(small, large M) bool) {
		for small := (set - 1) & set; small != 0; small = (small - 1) & set {
			large := first[set^small]
			more := bits.OnesCount(uint(large)) - bits.OnesCount(uint(small))
			if first[small] == small && (more > 0 || more == 0 && small >= large) && !yield(small, large) {
				return
			}
		}
	}
}
