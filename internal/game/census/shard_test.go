package census

import (
	"slices"
	"testing"
)

func TestShardsAreEvenAndCoverEveryHand(t *testing.T) {
	for _, hands := range []int64{1, 7, 1000, 13243, 300001} {
		for _, count := range []int{1, 2, 3, 16, 1001} {
			seen := make([]int, hands)
			for index := 1; index <= count; index++ {
				s := newShard(hands, int64(index-1), int64(count))
				for i := range s.len() {
					seen[s.at(i)]++
				}
				if fair := hands / int64(count); max(s.len()-fair, fair-s.len()) > fair/64+1 {
					t.Errorf("shard %d/%d has %d of %d hands", index, count, s.len(), hands)
				}
			}
			if slices.Min(seen) != 1 || slices.Max(seen) != 1 {
				t.Errorf("%d shards do not take each of %d hands once", count, hands)
			}
		}
	}
}
