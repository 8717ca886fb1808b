package sixtile

import (
	"math/bits"

	"github.com/reckon/reckon/internal/game/trees"
)

// A kind is the tables that have one number of tiles, with or without the target.
type kind struct {
	tiles  uint8
	target uint8 // 1 if it is a leaf
}

func (k kind) leaves() uint8 { return k.tiles + k.target }

// kinds is the order of the tables' numbers. No kind straddles 32, so a lookup
// needs only one half of a word of the filter.
var kinds = [...]kind{{1, 0}, {1, 1}, {3, 0}, {0, 1}, {2, 0}, {2, 1}}

// layouts lists, by the number of tiles in a solution, the kinds of branches
// that meet at its central step. The first two are combined, so they are the
// ones with the fewest values, or the fewest ways to be chosen.
var layouts = [maxTiles + 1][][3]kind{
	2: {{{0, 1}, {1, 0}, {1, 0}}},
	3: {{{0, 1}, {1, 0}, {2, 0}}},
	4: {{{0, 1}, {2, 0}, {2, 0}}, {{1, 0}, {1, 1}, {2, 0}}},
	5: {{{0, 1}, {2, 0}, {3, 0}}, {{1, 0}, {1, 1}, {3, 0}}, {{2, 0}, {2, 0}, {1, 1}}},
	6: {{{0, 1}, {3, 0}, {3, 0}}, {{1, 1}, {2, 0}, {3, 0}}, {{1, 0}, {3, 0}, {2, 1}}, {{2, 0}, {2, 0}, {2, 1}}},
}

// A numbering gives each of the 63 sets of up to three leaves a number: the index
// of its table, and its bit in a group of tables.
type numbering struct {
	leaves [64]set
	places [64][3]uint8 // of the leaves in meeting.leaf, rising, with the last leaf at the end
	number [2 * targetLeaf]uint8
	inside [targetLeaf]uint64 // the tables whose tiles are all within a mask
	ofKind [4][2]uint64
}

func (n *numbering) fill() {
	var count uint8
	for _, k := range kinds {
		for tiles := range targetLeaf {
			if tiles.size() != int(k.tiles) {
				continue
			}
			s := tiles | set(k.target)*targetLeaf
			n.leaves[count], n.number[s] = s, count
			for i, rest := 3-s.size(), s; rest != 0; i, rest = i+1, rest&(rest-1) {
				n.places[count][i] = uint8(bits.TrailingZeros16(uint16(rest)))
			}
			n.ofKind[k.tiles][k.target] |= 1 << count
			for mask := tiles; mask < targetLeaf; mask = (mask + 1) | tiles {
				n.inside[mask] |= 1 << count
			}
			count++
		}
	}
}

func (n *numbering) bit(s set) uint64 { return 1 << (n.number[s%(2*targetLeaf)] % 64) }

// A plan is the order of work for all hands that have their equal tiles in the
// same places. Working it out again for each would take a tenth of the time.
type plan struct {
	first  [targetLeaf]set
	live   uint64 // the tables of sets, as opposed to other masks of equal tiles
	stages [maxTiles + 1]stage
}

// A stage finds the solutions that have one number of tiles.
type stage struct {
	tables uint64 // that it reads
	joins  []join
}

// A join is two tables whose outcomes are looked for in some others. The vector
// kernel knows its layout.
type join struct {
	a, b   uint8
	half   uint8 // of the filter's words, in which the others are
	narrow bool  // b has at most four values
	wanted uint32
}

func (j join) others() uint64 { return uint64(j.wanted) << (32 * j.half % 64) }

// planFor returns the plan for sorted tiles.
func (m *meeting) planFor(tiles []int64) *plan {
	shape := 1
	for i := 1; i < len(tiles); i++ {
		if shape <<= 1; tiles[i] == tiles[i-1] {
			shape++
		}
	}
	if m.plans[shape] == nil {
		p := new(plan)
		trees.FillFirst(p.first[:], tiles)
		for mask, s := range p.first[:1<<len(tiles)] {
			for _, leaves := range [...]set{s, s | targetLeaf} {
				if s == set(mask) && leaves != 0 && leaves.size() <= 3 {
					p.live |= m.bit(leaves)
				}
			}
		}
		m.plans[shape] = p
	}
	return m.plans[shape]
}

// without returns the set of the leaves of s that are not in part.
func (p *plan) without(s, part set) set {
	return p.first[(s^part)%targetLeaf] | (s^part)&targetLeaf
}

// stage returns the stage for a size of solution, and works it out if need be.
func (m *meeting) stage(size int) *stage {
	s := &m.stages[size]
	if s.tables == 0 {
		for _, layout := range layouts[size] {
			m.addJoins(s, layout[0], layout[1], layout[2])
		}
	}
	return s
}

// addJoins adds every choice of three branches of the given kinds.
func (m *meeting) addJoins(s *stage, first, second, third kind) {
	tables := func(k kind) uint64 { return m.live & m.ofKind[k.tiles][k.target] }
	firsts, seconds, thirds := tables(first), tables(second), tables(third)
	s.tables |= firsts | seconds | thirds
	for ; firsts != 0; firsts &= firsts - 1 {
		a := uint8(bits.TrailingZeros64(firsts))
		afterA := m.without(m.all(), m.leaves[a]%targetLeaf)
		// Branches of one kind are tried in one order only.
		if first == second {
			seconds = firsts
		}
		for pending := seconds & m.inside[afterA]; pending != 0; pending &= pending - 1 {
			b := uint8(bits.TrailingZeros64(pending))
			wanted := thirds & m.inside[m.without(afterA, m.leaves[b]%targetLeaf)]
			if second == third {
				wanted &= -(1 << b)
			}
			if half := uint8(bits.TrailingZeros64(wanted) / 32); wanted != 0 {
				s.joins = append(s.joins, join{a, b, half, second.leaves() < 3 && second.target == 0, uint32(wanted >> (32 * half))})
			}
		}
	}
}
