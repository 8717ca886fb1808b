package extended

import (
	"math/bits"
	"slices"

	"github.com/reckon/reckon/internal/game/expr"
)

// A tile is a number to start from.
type tile struct {
	expr.Value
	spells bool // it may be joined to others, or take a point
}

// compare puts large tiles first, and equal ones together.
func (t tile) compare(u tile) int {
	if t.Value != u.Value || t.spells == u.spells {
		return u.Compare(t.Value)
	}
	if t.spells {
		return -1
	}
	return 1
}

// A set is a choice of tiles.
type set struct {
	size    int
	written []written
	splits  []split

	table  table
	tabled bool
	asked  int64 // the steps that questions to it have taken
	review int64 // when asked gets this far, a table is considered
}

// A split is a way to cut a set in two, with the moves that join the parts.
type split struct {
	small, large *set
	moves        *moves
}

// A setKey is the tiles of a set, each as its place in solver.kinds, from 1.
type setKey [expr.MaxTiles]uint8

// setOf returns the set of the hand's tiles in a bit mask.
func (s *solver) setOf(mask uint) *set {
	var key setKey
	size := 0
	for pending := mask; pending != 0; pending &= pending - 1 {
		key[size] = s.hand[bits.TrailingZeros(pending)]
		size++
	}
	if t := s.sets[key]; t != nil {
		return t
	}
	t := &s.whole
	if size < len(s.tiles) || size == 1 {
		t = new(set)
		s.sets[key] = t
	}
	*t = set{size: size, written: s.appendWritten(nil, mask), splits: t.splits[:0], review: minAsked}
	if s.rules.InOrder {
		s.splitInOrder(t, mask)
	} else {
		s.splitAnyhow(t, mask)
	}
	// Uneven splits are the quickest to try, and give expressions with few brackets.
	slices.SortStableFunc(t.splits, func(x, y split) int { return x.small.size - y.small.size })
	return t
}

func (s *solver) splitInOrder(t *set, mask uint) {
	for prefix := mask; prefix&(prefix-1) != 0; {
		prefix &^= 1 << (bits.Len(prefix) - 1)
		if left, right := s.setOf(prefix), s.setOf(mask&^prefix); left.size < right.size {
			t.splits = append(t.splits, split{left, right, s.moves.smallLeft})
		} else {
			t.splits = append(t.splits, split{right, left, s.moves.smallRight})
		}
	}
}

func (s *solver) splitAnyhow(t *set, mask uint) {
	for some := (mask - 1) & mask; some != 0; some = (some - 1) & mask {
		if 2*bits.OnesCount(some) > t.size {
			continue
		}
		cut := split{s.setOf(some), s.setOf(mask &^ some), s.moves.either}
		if cut.small == cut.large {
			cut.moves = s.moves.smallRight
		}
		if !slices.ContainsFunc(t.splits, func(c split) bool { return c.small == cut.small || c.small == cut.large }) {
			t.splits = append(t.splits, cut)
		}
	}
}
