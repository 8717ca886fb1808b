package census

import (
	"iter"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/hands"
)

// There are two ways to split a census. With Options.Large, a shard is one stretch of the order by large tiles.
// Without it, shards take turns through the lexicographic order: see type shard. Stored shards depend on both
// splits, so to change one is to change their format.

const maxShards = 100_000

// myHands returns the hands that the options ask for, and their number.
func myHands(pool *hands.Pool, o *Options) (iter.Seq[hands.Hand], int64, error) {
	index, count := int64(o.Shard-1), int64(o.Shards)
	switch {
	case o.Shard == 0 && o.Shards == 0:
		index, count = 0, 1
	case o.Shards > maxShards:
		return nil, 0, fault.Limit("shard", "%d shards are too many: the limit is %d", o.Shards, maxShards)
	case o.Shard < 1 || o.Shard > o.Shards:
		return nil, 0, fault.Invalid("shard", "there is no shard %d/%d: they run from 1/N to N/N", o.Shard, o.Shards)
	}
	byLarge := o.byLarge(pool)
	total := byLarge.Len()
	// The order by large tiles shares the most work, so a whole census takes it too, unless EachHand
	// is owed the lexicographic order.
	if o.Large != nil || count == 1 && (o.EachHand == nil || o.EachSet != nil) {
		first, end := total*index/count, total*(index+1)/count
		return byLarge.Between(first, end), end - first, nil
	}
	mine := newShard(total, index, count)
	return func(yield func(hands.Hand) bool) {
		if o.EachSet != nil { // the hands of a set must come together
			for hand := range byLarge.Between(0, total) {
				if mine.has(pool.Index(hand)) && !yield(hand) {
					return
				}
			}
			return
		}
		var hand hands.Hand
		for i := range mine.len() {
			if hand = pool.At(hand[:0], mine.at(i)); !yield(hand) {
				return
			}
		}
	}, mine.len(), nil
}

// byLarge returns the hands of all the shards.
func (o *Options) byLarge(pool *hands.Pool) hands.ByLarge {
	if o.Large == nil {
		return pool.WithLarge(game.LargestSmall, 0, expr.MaxTiles)
	}
	return pool.WithLarge(game.LargestSmall, int(min(o.Large.Min, expr.MaxTiles+1)), int(min(o.Large.Max, expr.MaxTiles)))
}

// A shard takes every so-manyth run of hands in lexicographic order. Runs keep neighbours
// together, as they share tables; taking turns evens out the cheap and the costly stretches.
type shard struct{ hands, run, index, count int64 }

func newShard(hands, index, count int64) shard {
	const runsEach, maxRun = 64, 4096
	return shard{hands, min(max(hands/(count*runsEach), 1), maxRun), index, count}
}

func (s shard) len() int64 {
	round := s.run * s.count
	return s.hands/round*s.run + min(max(s.hands%round-s.index*s.run, 0), s.run)
}

// at returns the index among all hands of the shard's i-th.
func (s shard) at(i int64) int64 { return (i/s.run*s.count+s.index)*s.run + i%s.run }

// has reports whether the hand with an index is the shard's.
func (s shard) has(index int64) bool { return index/s.run%s.count == s.index }
