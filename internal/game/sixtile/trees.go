package sixtile

import (
	"math/bits"
	"slices"

	"github.com/reckon/reckon/internal/game/expr"
)

// This file turns the central steps that meet.go finds into trees.

// A branch is a set of leaves and the value where it joins the rest of the tree.
type branch struct {
	set   set
	value uint32
}

func (m *meeting) recordLoneTiles() {
	for _, result := range m.table(targetLeaf) {
		if slices.Contains(m.tiles, int64(result)) {
			m.record(m.tile(result))
		}
	}
}

// buildAt builds every tree in which a and b are the operands of a step, and top,
// the branch with the target, leads from that step to the root.
func (m *meeting) buildAt(top, a, b branch) {
	if m.steps(a.value, b.value, top.value) == 0 {
		return
	}
	for _, x := range m.subtrees(a) {
		m.attach(x, b, top)
	}
}

// subtrees returns the trees of a branch without the target. They are built once.
func (m *meeting) subtrees(b branch) []formed {
	known := &m.subtreeSpans[m.number[b.set]][slices.Index(m.table(b.set), b.value)]
	subtreesOf := &m.subtreesOf[b.set.size()-1]
	if known.puzzle != m.puzzle {
		start := len(*subtreesOf)
		*subtreesOf = m.appendSubtrees(*subtreesOf, b)
		*known = stretch{uint16(start), uint16(len(*subtreesOf)), m.puzzle}
	}
	return (*subtreesOf)[known.start:known.end]
}

func (m *meeting) appendSubtrees(trees []formed, b branch) []formed {
	if b.set.size() == 1 {
		return append(trees, m.tile(b.value))
	}
	for pending := b.set; pending != 0; pending &= pending - 1 {
		leaf := pending & -pending
		if m.live&m.bit(leaf) == 0 {
			continue
		}
		x, rest := m.table(leaf)[0], m.without(b.set, leaf)
		others := outcomesOf(b.value, x)
		for i, y := range others {
			if !m.has(rest, y) || slices.Contains(others[:i], y) {
				continue
			}
			for pending := m.steps(x, y, b.value); pending != 0; pending &= pending - 1 {
				tile := m.subtrees(branch{leaf, x})[0]
				for _, inner := range m.subtrees(branch{rest, y}) {
					trees = m.appendJoins(trees, firstOp(pending), inner, tile, b.value)
				}
			}
		}
		if b.set.size() == 2 {
			break
		}
	}
	return trees
}

// steps returns the operators that make v of x and y, the larger first. It leaves
// out × 1 and ÷ 1 unless all tiles must be used: their trees are padded, and a
// shorter one has the same result.
func (m *meeting) steps(x, y, v uint32) (ops expr.Ops) {
	larger, smaller, result := uint64(max(x, y)), uint64(min(x, y)), uint64(v)
	if larger+smaller == result {
		ops |= 1 << expr.Add
	}
	if larger-smaller == result {
		ops |= 1 << expr.Sub
	}
	if smaller == 1 && !m.useAll {
		return ops
	}
	if larger*smaller == result {
		ops |= 1 << expr.Mul
	}
	if smaller*result == larger {
		ops |= 1 << expr.Div
	}
	return ops
}

func firstOp(ops expr.Ops) expr.Op { return expr.Op(bits.TrailingZeros8(uint8(ops))) }

// attach joins x to each tree of b so as to make the value of top, and climbs on.
func (m *meeting) attach(x formed, b, top branch) {
	for pending := m.steps(uint32(x.Value.Num), b.value, top.value); pending != 0; pending &= pending - 1 {
		for _, y := range m.subtrees(b) {
			var room [2]formed
			for _, tree := range m.appendJoins(room[:0], firstOp(pending), x, y, top.value) {
				m.climb(tree, top.set)
			}
		}
	}
}

// climb takes a tree to the root through the tiles of top.
func (m *meeting) climb(tree formed, top set) {
	if top == targetLeaf {
		m.record(tree)
		return
	}
	tiles := top &^ targetLeaf
	for part := tiles; part != 0; part = (part - 1) & tiles {
		if m.live&m.bit(part) == 0 {
			continue
		}
		above := m.without(top, part)
		for _, y := range m.table(part) {
			outcomes := outcomesOf(uint32(tree.Value.Num), y)
			for i, v := range outcomes {
				if m.has(above, v) && !slices.Contains(outcomes[:i], v) {
					m.attach(tree, branch{part, y}, branch{above, v})
				}
			}
		}
	}
}
