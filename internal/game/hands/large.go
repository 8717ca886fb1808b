package hands

import (
	"iter"
	"slices"

	"github.com/reckon/reckon/internal/game/saturate"
)

// groupKinds is how many neighbouring kinds of large tile form a group. With four large tiles, the
// 8^4 sets from four groups have about as many hands as package reach takes in one batch.
//
// Stored shards depend on it, as on all of the order of [ByLarge.Between].
const groupKinds = 8

// ByLarge is the hands of a pool that have some numbers of large tiles.
type ByLarge struct {
	pool         *Pool
	smallKinds   int
	fewest, most int
}

// WithLarge returns the hands that have from fewest to most tiles above largestSmall.
func (p *Pool) WithLarge(largestSmall int64, fewest, most int) ByLarge {
	smallKinds, _ := slices.BinarySearch(p.Kinds, largestSmall+1)
	return ByLarge{p, smallKinds, fewest, min(most, p.maxSize)}
}

// smallParts returns the pool of the small tiles that go with so many large ones.
func (l ByLarge) smallParts(large int) *Pool {
	p := l.pool
	small := &Pool{Kinds: p.Kinds[:l.smallKinds], copies: p.copies, replace: p.replace, minSize: max(p.minSize-large, 0), maxSize: p.maxSize - large}
	small.count()
	return small
}

// Len returns the number of hands, or math.MaxInt64 if there are more.
func (l ByLarge) Len() (count int64) {
	for large := l.fewest; large <= l.most; large++ {
		count = saturate.Add(count, saturate.Mul(l.pool.hands[l.smallKinds][large], l.smallParts(large).Len()))
	}
	return count
}

// Between yields the hands from the place first up to the place end, in one buffer. Hands with the
// same large tiles are together, and those with fewer come first.
func (l ByLarge) Between(first, end int64) iter.Seq[Hand] {
	return func(yield func(Hand) bool) {
		var place int64
		var hand Hand
		for large := l.fewest; large <= l.most; large++ {
			pool := l.smallParts(large)
			if pool.Len() == 0 || l.pool.hands[l.smallKinds][large] == 0 {
				continue
			}
			parts := make([]Hand, pool.Len())
			for i := range parts {
				parts[i] = pool.At(nil, int64(i))
			}
			more := l.eachSet(large, func(set Hand) bool {
				for i := max(first-place, 0); i < min(end-place, int64(len(parts))); i++ {
					if hand = append(append(hand[:0], parts[i]...), set...); !yield(hand) {
						return false
					}
				}
				place += int64(len(parts))
				return place < end
			})
			if !more {
				return
			}
		}
	}
}

// eachSet visits every set of so many large tiles until visit returns false, and reports whether it never did.
//
// Two hands share a table of all but one tile if they differ in just that tile, so such sets should be near each
// other, whichever tile it is. In lexicographic order, sets that differ in their first tile are far apart. So this
// order picks a group of neighbouring kinds for each tile but the last, then picks the last tile, and then visits
// every way to take the other tiles from their groups.
func (l ByLarge) eachSet(size int, visit func(set Hand) bool) bool {
	kinds := len(l.pool.Kinds)
	set, groups := make(Hand, size), make([]int, size)
	// fill chooses set[i] and then the tiles before it, each from its group and none above the next.
	// The set has run copies of set[i+1] so far.
	var fill func(i, run int) bool
	fill = func(i, run int) bool {
		if i < 0 {
			return visit(set)
		}
		above := int(set[i+1])
		for kind := groups[i]; kind < min(groups[i]+groupKinds, above); kind++ {
			if set[i] = uint8(kind); !fill(i-1, 1) {
				return false
			}
		}
		canRepeat := groups[i] <= above && above < groups[i]+groupKinds && run < l.pool.most(above)
		set[i] = set[i+1]
		return !canRepeat || fill(i-1, run+1)
	}
	// choose chooses the first kind of groups[i], no lower than from, and goes on to the next place.
	// At the last place it chooses the tile itself.
	var choose func(i, from int) bool
	choose = func(i, from int) bool {
		for kind := from; kind < kinds; {
			if i < size-1 {
				if groups[i] = kind; !choose(i+1, kind) {
					return false
				}
				kind += groupKinds
			} else {
				if set[i] = uint8(kind); !fill(i-1, 1) {
					return false
				}
				kind++
			}
		}
		return true
	}
	if size == 0 {
		return visit(set)
	}
	return choose(0, l.smallKinds)
}
