package rational

import (
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/trees"
)

// AppendSteps appends every last step by which a part's set makes its value. The
// value is a result that h serves, or comes from an earlier step.
func (h *hand) AppendSteps(steps []trees.Step, p trees.Part) []trees.Step {
	v, promising := fractionOf(p.Value), uint64(everySplit)
	switch {
	case !h.keeps(v) || p.Set.Size() == 1:
		return steps
	case p.Set.Size() == 2:
		return h.appendPairSteps(steps, h.splits[p.Set][0], v)
	case h.swept.covers(p):
		return h.swept.appendSteps(steps, p)
	case h.count <= 4 && p.Set.Size() == h.count:
		promising = h.promisingSplits(p.Value)
	}
	h.prepare(p.Set)
	var operands outcomes
	for _, cut := range h.splits[p.Set] {
		if promising>>cut.small&1 == 0 {
			continue
		}
		allowed := h.moves
		if v.num == 0 {
			steps, allowed = h.appendZeroProducts(steps, cut), allowed&^products
		}
		large := h.lookup(cut.large)
		for _, a := range h.table(cut.small).values {
			if large != nil && !large.mayHold(v, a) {
				continue
			}
			operands.of(v, a)
			for pending := allowed.undoable(a); pending != 0; pending &= pending - 1 {
				m := pending.first()
				if x := operands[m.inverse()]; h.keeps(x) && h.makes(cut.large, x) {
					steps = append(steps, cut.step(m, x, a))
				}
			}
		}
	}
	return steps
}

func (h *hand) appendPairSteps(steps []trees.Step, cut split, v fraction) []trees.Step {
	x, a := fractionOf(h.Tile(cut.large)), fractionOf(h.Tile(cut.small))
	var results outcomes
	results.of(x, a)
	for pending := h.moves; pending != 0; pending &= pending - 1 {
		if f := results[pending.first()]; f.equals(v) && f.key() == v.key() {
			steps = append(steps, cut.step(pending.first(), x, a))
		}
	}
	return steps
}

// appendZeroProducts appends the steps 0 × anything and 0 ÷ anything across a split.
func (h *hand) appendZeroProducts(steps []trees.Step, cut split) []trees.Step {
	zero := expr.Whole(0)
	for _, sides := range [...][2]set{{cut.small, cut.large}, {cut.large, cut.small}} {
		if !h.makes(sides[0], fractionOf(zero)) {
			continue
		}
		for pending := h.moves & (1<<xTimesA | 1<<xOverA); pending != 0; pending &= pending - 1 {
			left, right := trees.Part{Set: sides[0], Value: zero}, trees.Part{Set: sides[1], Value: trees.Anything}
			steps = append(steps, trees.Step{Op: pending.first().op(), Left: left, Right: right})
		}
	}
	return steps
}

// step returns a move across a split.
func (cut split) step(m move, x, a fraction) trees.Step {
	left, right := trees.Part{Set: cut.large, Value: x.reduced()}, trees.Part{Set: cut.small, Value: a.reduced()}
	if m >= aMinusX {
		left, right = right, left
	}
	return trees.Step{Op: m.op(), Left: left, Right: right}
}

// lookup returns the table of s, or nil if s is too large for one.
func (h *hand) lookup(s set) *table {
	if s.Size() > h.tabled {
		return nil
	}
	return h.table(s)
}

// makes reports whether s makes v with all its tiles. It can leave out 0 ×
// anything: see Zero in package search.
func (h *hand) makes(s set, v fraction) bool {
	if t := h.lookup(s); t != nil {
		return t.holds(v)
	}
	for _, cut := range h.splits[s] {
		large := h.table(cut.large) // s lacks a tile of the set that was prepared for
		for _, a := range h.table(cut.small).values {
			if large.mayHold(v, a) && h.confirms(large, v, a) {
				return true
			}
		}
	}
	return false
}

func (h *hand) confirms(large *table, v, a fraction) bool {
	var operands outcomes
	operands.of(v, a)
	for pending := h.moves.undoable(a); pending != 0; pending &= pending - 1 {
		if x := operands[pending.first().inverse()]; x.den != 0 && large.holds(x) {
			return true
		}
	}
	return false
}
