package rational

import (
	"math"
	"slices"

	"github.com/reckon/reckon/internal/game/trees"
)

// maxTies is how often a sweep meets the least distance before it leaves the
// steps to a question. With a 0 among the tiles, it might at every other value.
const maxTies = 64

// A sweep looks at every result of a hand, for the whole ones nearest to a target.
type sweep struct {
	target, distance int64
	size             int        // the fewest tiles that come that near, or 0
	steps            []lastStep // how they do
	ties             int

	within int64 // the greatest distance that is of interest to the size being swept
	window window
}

// A lastStep gives a result from a set.
type lastStep struct {
	trees.Step
	set    set
	result int64
}

// covers reports whether the sweep has all the steps of a part. Those of 0 are
// left to a question, which does not spell out what 0 is multiplied by.
func (w *sweep) covers(p trees.Part) bool {
	return p.Set.Size() == w.size && w.ties <= maxTies && p.Value.Den == 1 && p.Value.Num != 0 &&
		max(p.Value.Num-w.target, w.target-p.Value.Num) == w.distance
}

func (w *sweep) appendSteps(steps []trees.Step, p trees.Part) []trees.Step {
	for _, step := range w.steps {
		if step.set == p.Set && step.result == p.Value.Num {
			steps = append(steps, step.Step)
		}
	}
	return steps
}

// nearest returns the least distance from the target of a whole result of at
// least some tiles, and the fewest tiles that come that near; or no tiles, if
// that is beyond within. The target and within are below 2^60 in size.
func (h *hand) nearest(target int64, leastTiles int, within int64) (distance int64, tiles int) {
	w := &h.swept
	w.target, w.size = target, 0
	for size := leastTiles; size <= h.count && within >= 0; size++ {
		h.narrow(within)
		for _, s := range h.bySize[size] {
			if h.prepare(s); size == 1 {
				h.offer(1, fractionOf(h.Tile(s)))
			}
			for _, cut := range h.splits[s] {
				h.sweepSplit(s, cut)
			}
		}
		if w.size > 0 {
			within = w.distance - 1 // with more tiles, only a shorter distance counts
		}
	}
	return w.distance, w.size
}

func (h *hand) sweepSplit(s set, cut split) {
	window := &h.swept.window
	small := h.table(cut.small)
	for i, a := range small.values {
		if h.swept.within < 0 {
			return
		}
		window.a = math.Abs(small.keys[i])
		if large := h.lookup(cut.large); large != nil {
			for j := window.scan(large.keys); j < len(large.keys); j += 1 + window.scan(large.keys[j+1:]) {
				h.offerSteps(s, cut, large.values[j], a)
			}
			continue
		}
		// Each value of a set without a table is wanted just once, so it is never stored.
		for _, inner := range h.splits[cut.large] {
			small, large := h.table(inner.small), h.table(inner.large)
			for k, b := range small.keys {
				b = math.Abs(b)
				for j := window.scanTwoSteps(b, large.keys); j < len(large.keys); j += 1 + window.scanTwoSteps(b, large.keys[j+1:]) {
					h.offerTwoSteps(s, cut, large.values[j], small.values[k], a)
				}
			}
		}
	}
}

func (h *hand) offerTwoSteps(s set, cut split, x, b, a fraction) {
	var results outcomes
	results.of(x, b)
	for pending := h.moves; pending != 0; pending &= pending - 1 {
		if y := results[pending.first()]; h.keeps(y) && h.swept.window.passes(math.Abs(y.key())) {
			h.offerSteps(s, cut, y, a)
		}
	}
}

func (h *hand) offerSteps(s set, cut split, x, a fraction) {
	var results outcomes
	results.of(x, a)
	for pending := h.moves; pending != 0; pending &= pending - 1 {
		m := pending.first()
		if result, nearest := h.offer(s.Size(), results[m]); nearest {
			if step := (lastStep{cut.step(m, x, a), s, result}); !slices.Contains(h.swept.steps, step) {
				h.swept.steps = append(h.swept.steps, step)
			}
		}
	}
}

// offer reports whether f is a whole result as near as any so far.
func (h *hand) offer(tiles int, f fraction) (result int64, nearest bool) {
	if f.den == 0 || f.num < h.least || f.num%f.den != 0 {
		return 0, false
	}
	w, result := &h.swept, f.num/f.den
	if result < w.target-w.within || result > w.target+w.within {
		return 0, false
	}
	if distance := max(result-w.target, w.target-result); w.size == 0 || distance < w.distance {
		w.distance, w.size, w.steps, w.ties = distance, tiles, w.steps[:0], 0
		h.narrow(distance)
	}
	if w.ties++; w.ties > maxTies {
		h.narrow(w.distance - 1)
	}
	return result, true
}

// narrow sets the window to the sizes of the results within a distance.
func (h *hand) narrow(within int64) {
	w := &h.swept
	low, high := max(w.target-within, h.least), w.target+within
	w.within, w.window.low, w.window.high = within, float64(max(low, -high, 0)), float64(max(high, -low))
}
