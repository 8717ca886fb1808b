package hands

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestByLargeHasEachOfItsHandsOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		tiles := make([]int64, 4+r.IntN(30))
		for i := range tiles {
			tiles[i] = r.Int64N(35)
		}
		size, fewest := 1+r.IntN(4), r.IntN(3)
		pool, most := New(tiles, r.IntN(3) == 0, max(size-r.IntN(3), 1), size), fewest+r.IntN(4)
		largeOf := func(hand Hand) []int64 {
			return slices.DeleteFunc(pool.Tiles(hand), func(tile int64) bool { return tile <= 10 })
		}
		var got, want []int64
		for i := range pool.Len() {
			if large := len(largeOf(pool.At(nil, i))); fewest <= large && large <= most {
				want = append(want, i)
			}
		}
		byLarge := pool.WithLarge(10, fewest, most)
		cut, last, ended := r.Int64N(byLarge.Len()+1), "", map[string]bool{}
		for _, places := range [][2]int64{{0, cut}, {cut, byLarge.Len()}} {
			for hand := range byLarge.Between(places[0], places[1]) {
				got = append(got, pool.Index(hand))
				set := fmt.Sprint(largeOf(hand))
				if ended[last] = set != last; ended[set] || !slices.Equal(pool.At(nil, pool.Index(hand)), hand) {
					t.Fatalf("%v: %v is apart from the rest of its set, or has a wrong index", tiles, pool.Tiles(hand))
				}
				last = set
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("%v, %d..%d large of %d: got the hands %v, want %v", tiles, fewest, most, size, got, want)
		}
	}
}

// Stored shards depend on the order.
func TestByLargeKeepsItsOrder(t *testing.T) {
	tiles := []int64{1, 1, 2, 12, 12}
	for tile := range int64(20) {
		tiles = append(tiles, 11+tile)
	}
	byLarge, sum := New(tiles, false, 4, 5).WithLarge(10, 1, 5), crc32.NewIEEE()
	for hand := range byLarge.Between(0, byLarge.Len()) {
		sum.Write(hand)
	}
	if sum.Sum32() != 0x30038ba6 {
		t.Errorf("the order has changed: its checksum is %#x", sum.Sum32())
	}
}
