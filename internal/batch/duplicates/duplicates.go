// Package duplicates counts the repeats among any number of puzzles, in little
// memory.
//
// A puzzle becomes a hash of 128 bits, so that even among 2^32 of them the chance
// of a false repeat is below 2^-64. The hashes are dealt into buckets, which
// spill to a scratch file, and in the end one bucket at a time is counted.
package duplicates

import (
	"encoding/binary"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/reckon/reckon/internal/disk/scratch"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

const (
	keySize   = 16
	buckets   = 256
	blockSize = 512 * keySize // all buckets hold 2 MB between spills
)

// A Key stands for a puzzle.
type Key [keySize]byte

// A Hasher makes keys. It is safe for concurrent use.
type Hasher [2]uint64

// NewHasher returns a hasher whose keys compare only with each other.
func NewHasher() Hasher { return Hasher{rand.Uint64(), rand.Uint64()} }

// Puzzle returns a key that depends on the order of the tiles only if the rules do. It adds up a hash of each number,
// and so need not sort them.
func (h Hasher) Puzzle(p *game.Puzzle) (key Key) {
	for half, seed := range h {
		sum := hash(seed, p.Target)
		seed = mix(seed)
		for _, tile := range p.Tiles {
			if sum += hash(seed, tile); p.Rules.InOrder {
				seed = mix(seed)
			}
		}
		binary.LittleEndian.PutUint64(key[8*half:], sum)
	}
	return key
}

// hash weighs the denominator by a random odd number, so that two values are most unlikely to give the same sum.
func hash(seed uint64, v expr.Value) uint64 { return mix(uint64(v.Num) + uint64(v.Den)*(seed|1)) }

// mix is the last stage of SplitMix64, in which each bit of x affects every bit of the result.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A Counter counts keys. The zero Counter is ready for use.
type Counter struct {
	recent  [buckets][]byte
	spilled [buckets][]int64 // the offsets of whole blocks in file
	file    *scratch.File
	err     error
}

// Add counts one key.
func (c *Counter) Add(key Key) {
	bucket := key[0]
	if c.recent[bucket] = append(c.recent[bucket], key[:]...); len(c.recent[bucket]) < blockSize {
		return
	}
	if c.file == nil && c.err == nil {
		c.file, c.err = scratch.New()
	}
	if c.err == nil {
		c.spilled[bucket] = append(c.spilled[bucket], c.file.Size())
		_, c.err = c.file.Write(c.recent[bucket])
	}
	c.recent[bucket] = c.recent[bucket][:0]
}

// Repeats returns how many keys were the same as an earlier one.
func (c *Counter) Repeats() (int64, error) {
	if c.err != nil {
		return 0, c.err
	}
	var repeats int64
	seen, block := new(keySet), make([]byte, blockSize)
	count := func(keys []byte) {
		for key := range slices.Chunk(keys, keySize) {
			if !seen.add(Key(key)) {
				repeats++
			}
		}
	}
	for bucket := range buckets {
		count(c.recent[bucket])
		for _, offset := range c.spilled[bucket] {
			if _, err := io.ReadFull(c.file.Section(offset, blockSize), block); err != nil {
				return 0, err
			}
			count(block)
		}
		seen.clear()
	}
	return repeats, nil
}

// Close deletes the scratch file, if there is one.
func (c *Counter) Close() {
	if c.file != nil {
		c.file.Close()
	}
}
