// Package sixtile solves puzzles of up to six tiles with positive values and all
// four operators.
//
// Under those rules a step is a triple, x + y = z or x × y = z, and from any two
// of its numbers the third is their sum, difference, product or quotient. Going
// backward from the target is thus the same as going forward from a tile. So the
// target is taken as a seventh leaf, and a solution as a tree without a root.
// Every tree of up to seven leaves has a step whose three branches have at most
// three leaves each. Tables of up to three leaves are therefore enough: combine
// the values of two branches and look the outcome up in the third.
package sixtile

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/saturate"
)

const (
	maxTiles       = 6
	targetLeaf set = 1 << maxTiles

	// Distances are tried one by one, up to maxDistance and while the joins scanned are
	// below maxJoins. That takes about as long as one walk in package search, which
	// finds any distance.
	maxDistance = 100
	maxJoins    = 1500
)

// A meeting is the working memory of a search. It is reused, so a search
// allocates nothing.
type meeting struct {
	numbering
	plans [1 << maxTiles]*plan
	*plan

	useAll bool
	tiles  []int64
	sorted [maxTiles]int64
	// The last leaf is a result at some distance from the target, and otherSide is
	// the one across the target, or 0.
	leaf      [8]uint32
	otherSide uint32

	tables
	built, empty uint64
	// highest has the most that each mask of tiles makes, once bounded is set.
	highest [targetLeaf]int64
	bounded bool

	joins   [maxStageJoins]join
	scanned int
	hits    [maxHits]hit

	solutions
}

var meetings = sync.Pool{New: func() any {
	m := &meeting{solutions: solutions{distinct: map[expr.Form]*expr.Node{}}}
	m.numbering.fill()
	m.fillLanes()
	return m
}}

// meet takes a meeting from the pool for a puzzle, or returns nil if its numbers do not suit.
// It leaves out any tile that is 0.
func meet(p *game.Puzzle) *meeting {
	var largest int64
	for _, tile := range p.Tiles {
		largest = max(largest, tile.Num)
	}
	// A value of three leaves must fit 32 bits.
	most := saturate.Mul(saturate.Mul(largest+1, largest+1), max(largest, p.Target.Num+maxDistance)+1)
	if p.Target.Num < 1 || largest == 0 || most > math.MaxUint32 {
		return nil
	}
	m := meetings.Get().(*meeting)
	m.useAll, m.tiles = p.Rules.UseAll, m.sorted[:0]
	for _, tile := range p.Tiles {
		if tile.Num != 0 {
			m.tiles = append(m.tiles, tile.Num)
		}
	}
	slices.Sort(m.tiles)
	m.plan, m.bounded, m.scanned = m.planFor(m.tiles), false, 0
	for i, tile := range m.tiles {
		m.leaf[i] = uint32(tile)
	}
	return m
}

// release wipes the filter and returns m to the pool.
func (m *meeting) release() {
	m.forget(m.built)
	meetings.Put(m)
}

// search builds the trees at the least distance from the target, if that is at
// most maxDistance: all of them when listing, or only those with the fewest tiles.
func (m *meeting) search(target int64, exact bool) {
	if m.try(target, 0); m.found || exact {
		return
	}
	m.bound()
	highest := m.highest[m.all()]
	if highest < target {
		m.try(highest, 0)
	}
	for distance := int64(1); !m.found && distance <= maxDistance && m.scanned < maxJoins; distance++ {
		if below := max(target-distance, 0); target+distance <= highest {
			m.try(target+distance, below)
		} else if below > 0 {
			m.try(below, 0)
		}
	}
}

func (m *meeting) all() set { return 1<<len(m.tiles) - 1 }

// bound fills in highest. Only a 1 makes it better to add than to multiply.
func (m *meeting) bound() {
	if m.bounded {
		return
	}
	m.bounded, m.highest[0] = true, 0
	for s := set(1); s <= m.all(); s++ {
		tile := m.tiles[bits.TrailingZeros16(uint16(s))]
		most := saturate.Mul(tile, max(m.highest[s&(s-1)%targetLeaf], 1))
		for part := (s - 1) & s; tile == 1 && part > s^part; part = (part - 1) & s {
			x, y := m.highest[part%targetLeaf], m.highest[(s^part)%targetLeaf]
			most = max(most, saturate.Add(x, y), saturate.Mul(x, y))
		}
		m.highest[s] = most
	}
}

// try builds the trees for a result, and for another unless that is 0.
func (m *meeting) try(result, other int64) {
	m.forget(m.ofKind[0][1] | m.ofKind[1][1] | m.ofKind[2][1])
	m.leaf[maxTiles], m.otherSide = uint32(result), uint32(other)
	m.build(m.ofKind[0][1])
	size := 1
	if m.useAll {
		size = len(m.tiles)
	}
	for ; size <= len(m.tiles) && (m.listing || !m.found); size++ {
		if size == 1 {
			m.recordLoneTiles()
			continue
		}
		if size == maxTiles {
			m.bound() // sooner, it costs more than it saves
		}
		stage := m.stage(size)
		m.build(stage.tables)
		joins := m.withoutEmpty(stage)
		m.scanned += len(joins)
		for _, h := range m.hits[:scan(&m.hits, joins, &m.tables)] {
			j := joins[h.join]
			for x, y := range h.pairs(j, &m.tables) {
				m.confirm(branch{m.leaves[j.a%64], x}, branch{m.leaves[j.b%64], y}, j.others())
			}
		}
	}
}

// withoutEmpty returns the joins of a stage that have values to combine and to find.
func (m *meeting) withoutEmpty(s *stage) []join {
	if s.tables&m.empty == 0 {
		return s.joins
	}
	count, filled := uint8(0), ^m.empty
	for _, j := range s.joins {
		m.joins[count] = j
		count += uint8(filled >> (j.a % 64) & (filled >> (j.b % 64)) & min(filled&j.others(), 1))
	}
	return m.joins[:count]
}

// confirm builds the trees of a pair that passed the filter, if it has any.
func (m *meeting) confirm(a, b branch, wanted uint64) {
	outcomes := outcomesOf(a.value, b.value)
	for i, v := range outcomes {
		if v == 0 || slices.Contains(outcomes[:i], v) {
			continue
		}
		for pending := m.filter[slot(v)] & wanted; pending != 0; pending &= pending - 1 {
			c := branch{m.leaves[bits.TrailingZeros64(pending)%64], v}
			switch {
			case !m.has(c.set, v):
			case c.set >= targetLeaf:
				m.buildAt(c, a, b)
			case b.set >= targetLeaf:
				m.buildAt(b, a, c)
			default:
				m.buildAt(a, b, c)
			}
		}
	}
}

// outcomesOf returns what each operator makes of two values, the larger first;
// or 0 if that is not allowed or cannot be in a table.
func outcomesOf(x, y uint32) [4]uint32 {
	narrow := func(v uint64) uint32 {
		if v > math.MaxUint32 {
			return 0
		}
		return uint32(v)
	}
	return [...]uint32{
		expr.Add: narrow(uint64(x) + uint64(y)),
		expr.Sub: difference(x, y),
		expr.Mul: narrow(uint64(x) * uint64(y)),
		expr.Div: quotient(x, y),
	}
}
