package duplicates

import (
	"math/rand/v2"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

func TestRepeatsAgreeWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{0, 1000, 300_000} {
		var counter Counter
		defer counter.Close()
		hasher, seen := NewHasher(), map[[3]int64]bool{}
		for range count {
			target, a, b := random.Int64N(99), random.Int64N(99), random.Int64N(99)
			seen[[3]int64{target, min(a, b), max(a, b)}] = true
			counter.Add(hasher.Puzzle(&game.Puzzle{Target: expr.Whole(target), Tiles: game.Wholes([]int64{a, b})}))
		}
		if got, err := counter.Repeats(); got != int64(count-len(seen)) || err != nil {
			t.Errorf("%d puzzles: got %d repeats, %v; want %d", count, got, err, count-len(seen))
		}
		if spilled := counter.file != nil; spilled != (count > 1000) {
			t.Errorf("%d puzzles: spilled is %t", count, spilled)
		}
	}
}
