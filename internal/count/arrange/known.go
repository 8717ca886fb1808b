package arrange

import "slices"

// knownBlocks finds where the tails of a block are kept, from its first tail and the state of
// its walk. It is a hash table of its own because a map would take half the time of a listing.
type knownBlocks struct {
	buckets []int32 // each is 1 more than the index of an entry, or 0 for none
	entries []knownBlock
	keys    []int
}

type knownBlock struct {
	key, next  int32 // where its key begins, and the next entry of its bucket
	start, end int32 // its tails are those from start up to just below end
}

func (k *knownBlocks) clear() {
	k.buckets, k.entries, k.keys = append(k.buckets[:0], make([]int32, 1<<bucketBits)...), k.entries[:0], k.keys[:0]
}

const bucketBits = 12

// find returns the entry of a block, which is valid until the next call. A new entry has no tails.
// All keys must be equally long.
func (k *knownBlocks) find(first, state []int) *knownBlock {
	bucket := &k.buckets[hash(hash(0, first), state)>>(64-bucketBits)]
	for next := *bucket; next != 0; {
		entry := &k.entries[next-1]
		if key := k.keys[entry.key:]; slices.Equal(key[:len(first)], first) && slices.Equal(key[len(first):][:len(state)], state) {
			return entry
		}
		next = entry.next
	}
	k.entries = append(k.entries, knownBlock{key: int32(len(k.keys)), next: *bucket})
	k.keys, *bucket = append(append(k.keys, first...), state...), int32(len(k.entries))
	return &k.entries[len(k.entries)-1]
}

// hash stirs numbers into the high bits of sum.
func hash(sum uint64, numbers []int) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	for _, number := range numbers {
		sum = (sum + uint64(number)) * goldenRatio
	}
	return sum
}
