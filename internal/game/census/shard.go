package census

import "github.com/reckon/reckon/internal/fault"

const maxShards = 100_000

// A shard takes every so-manyth run of hands. Runs keep neighbours together, as
// they share tables; taking turns evens out the cheap and the costly stretches.
//
// Stored shards depend on this split: to change it is to change their format.
type shard struct{ hands, run, index, count int64 }

func newShard(hands int64, index, count int) (shard, error) {
	switch {
	case index == 0 && count == 0:
		index, count = 1, 1
	case count > maxShards:
		return shard{}, fault.Limit("shard", "%d shards are too many: the limit is %d", count, maxShards)
	case index < 1 || index > count:
		return shard{}, fault.Invalid("shard", "there is no shard %d/%d: they run from 1/N to N/N", index, count)
	}
	const runsEach, maxRun = 64, 4096
	run := min(max(hands/int64(count*runsEach), 1), maxRun)
	return shard{hands, run, int64(index - 1), int64(count)}, nil
}

func (s shard) len() int64 {
	round := s.run * s.count
	return s.hands/round*s.run + min(max(s.hands%round-s.index*s.run, 0), s.run)
}

// at returns the index among all hands of the shard's i-th.
func (s shard) at(i int64) int64 { return (i/s.run*s.count+s.index)*s.run + i%s.run }
