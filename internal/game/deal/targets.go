package deal

import (
	"cmp"
	"slices"
	"sort"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// A targetSet is ranges that rise and do not overlap. Each knows how many targets
// there are up to its end.
type targetSet []countedRange

type countedRange struct {
	game.Range
	upTo int64
}

// newTargetSet joins ranges that have been checked.
func newTargetSet(ranges []game.Range) (set targetSet) {
	var next int64 = -expr.Bound
	for _, r := range slices.SortedFunc(slices.Values(ranges), func(a, b game.Range) int { return cmp.Compare(a.Min, b.Min) }) {
		set, next = set.add(game.Range{Min: max(r.Min, next), Max: r.Max}), max(next, r.Max+1)
	}
	return set
}

func (s targetSet) within(bounds game.Range) (rest targetSet) {
	for _, r := range s {
		rest = rest.add(game.Range{Min: max(r.Min, bounds.Min), Max: min(r.Max, bounds.Max)})
	}
	return rest
}

func (s targetSet) add(r game.Range) targetSet {
	if r.Min > r.Max {
		return s
	}
	return append(s, countedRange{r, s.len() + r.Len()})
}

func (s targetSet) len() int64 {
	if len(s) == 0 {
		return 0
	}
	return s[len(s)-1].upTo
}

func (s targetSet) at(index int64) int64 {
	r := s[sort.Search(len(s), func(i int) bool { return s[i].upTo > index })]
	return r.Max - (r.upTo - 1 - index)
}

func (s targetSet) has(target int64) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].Max >= target })
	return i < len(s) && s[i].Min <= target
}

// without leaves out targets that are in rising order.
func (s targetSet) without(targets []int64) (rest targetSet) {
	for _, r := range s {
		for ; len(targets) > 0 && targets[0] <= r.Max; targets = targets[1:] {
			if targets[0] >= r.Min {
				rest, r.Min = rest.add(game.Range{Min: r.Min, Max: targets[0] - 1}), targets[0]+1
			}
		}
		rest = rest.add(r.Range)
	}
	return rest
}
