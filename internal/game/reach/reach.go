// Package reach finds which targets of a range a hand makes, for one hand or for
// all the hands of a pool.
//
// Where the rules allow, it sweeps: it combines the tables of the two parts of
// each split of the hand, and marks the results on a bitmap of the targets.
// Hands of one pool have most of their parts in common, so they are taken in
// batches and share tables. What a sweep cannot settle is sought target by target
// in package search, which is also the sweep's plain twin.
//
// A gap is a target that a hand is not yet known to make. All targets start as gaps,
// and those that are still gaps at the end are out of reach.
package reach

import (
	"cmp"
	"context"
	"sync"

	"github.com/reckon/reckon/internal/game/hands"
	"github.com/reckon/reckon/internal/game/radix"
	"github.com/reckon/reckon/internal/game/search"
	"github.com/reckon/reckon/internal/parallel"
	"github.com/reckon/reckon/internal/progress"
)

// A finder is one worker of a Survey.
type finder struct {
	*Survey
	*scratch // held during a task

	// recent spares most lookups a lock and a map.
	recent []entry
	drops  int64 // of the survey, when recent was last cleared
}

type entry struct {
	key   key
	table *table
}

type scratch struct {
	hand, table accumulator
	fractions   fractionSweep
	parts       []part
	subsets     subsets
	gaps        []int64
	rest        table // of all but one tile
	takers      []taker
	sorter      radix.Sorter
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// A part is the tables on the two sides of a split.
type part struct{ small, large *table }

// Find works out which targets each hand of a batch cannot make, on all cores. It
// advances the meter by one for each hand in all. A Survey takes one batch at a time.
func (s *Survey) Find(ctx context.Context, b *Batch, meter *progress.Meter) error {
	b.openGaps()
	stages, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	// The meter should move during the stages that take the time. Each of the two sweeps is worth
	// half the hands, unless the sweeps may leave gaps for settle, which is far slower.
	sweeping := b.Len() / 2
	if s.needsFractions || s.widest < s.maxSize-1 {
		sweeping = 0
	}
	sweepRests := func() {
		s.rests.collect(b)
		s.stage(stages, len(s.rests.keys), meter, sweeping, func(f *finder, i int) { f.sweepRest(b, i) })
	}
	// Rests (see rest.go) close the most gaps, so they go first. With more tiles than quickTable they are slow
	// to build, so they go last, when most hands have no gaps left.
	quickRests := s.maxSize-1 <= quickTable
	if quickRests {
		sweepRests()
	}
	s.stage(stages, b.Len(), meter, sweeping, func(f *finder, i int) { f.sweep(stages, b.Hand(i), b.gapsOf(i)) })
	if !quickRests {
		sweepRests()
	}
	workers := max(len(s.finders)/max(b.Len(), 1), 1)
	s.stage(stages, b.Len(), meter, b.Len()-2*sweeping, func(f *finder, i int) {
		if err := f.settle(stages, b.Hand(i), b.gapsOf(i), workers); err != nil {
			fail(err)
		}
	})
	return cmp.Or(ctx.Err(), context.Cause(stages))
}

// stage calls do for each index below count, and advances the meter by worth as it goes.
// It stops once ctx has ended.
func (s *Survey) stage(ctx context.Context, count int, meter *progress.Meter, worth int, do func(f *finder, i int)) {
	if count == 0 {
		meter.Add(int64(worth))
		return
	}
	// Neighbours use the same tables, so a worker takes a run of them.
	const shortestRun, runsEach = 8, 64
	run := max(count/(runsEach*len(s.finders)), shortestRun)
	paid := func(done int) int64 { return int64(worth) * int64(done) / int64(count) }
	_ = parallel.Tasks(ctx, len(s.finders), (count+run-1)/run, func(worker, task int) {
		f := s.finder(worker)
		f.scratch = scratches.Get().(*scratch)
		defer scratches.Put(f.scratch)
		first, end := task*run, min((task+1)*run, count)
		for i := first; i < end && ctx.Err() == nil; i++ {
			do(f, i)
		}
		meter.Add(paid(end) - paid(first))
	})
}

// sweepsWholes reports whether a hand is swept with whole values. If the sweep of fractions
// will follow, that pays only for the largest hands, where the sweep of fractions is slow.
func (s *Survey) sweepsWholes(hand hands.Hand) bool {
	return s.widest > 0 && (len(hand) == maxFractionTiles || !s.sweepsFractions(hand))
}

// isSettledByWholes reports whether the targets that the sweep of whole values leaves are out of reach.
func (s *Survey) isSettledByWholes(hand hands.Hand) bool {
	return !s.needsFractions && len(hand) > 1 && len(hand)-1 <= s.widest
}

// settle decides the gaps that the sweep of whole values left, with fractions or else with the full search.
func (f *finder) settle(ctx context.Context, hand hands.Hand, gaps bitmap, workers int) error {
	if f.isSettledByWholes(hand) || gaps.isEmpty() {
		return nil
	}
	if f.sweepsFractions(hand) {
		c := f.handWith(gaps)
		f.fractions.sweep(ctx, f.pool.Tiles(hand), f.rules, c)
		gaps.remove(c.marks)
		return nil
	}
	f.gaps = gaps.appendTo(f.gaps[:0], f.origin)
	made, err := search.Reachable(ctx, f.pool.Tiles(hand), f.rules, f.gaps, workers)
	for i, ok := range made {
		if at := f.gaps[i] - f.origin; ok {
			gaps[at>>6] &^= 1 << (at & 63)
		}
	}
	return err
}

// emptyHand returns an accumulator for the targets, whose marks line up with the gaps of a hand.
func (f *finder) emptyHand() *accumulator {
	f.hand.prepare(f.steps, window{f.low, f.high}, window{f.origin, f.high})
	return &f.hand
}

// handWith returns an accumulator for the targets in which all but the gaps are marked already.
func (f *finder) handWith(gaps bitmap) *accumulator {
	c := f.emptyHand()
	for i, word := range gaps {
		c.marks[i] = ^word
	}
	c.trim()
	return c
}

// sweep closes each gap that a split of the hand makes with whole values. It leaves the
// splits that take off a single tile to sweepRest, unless the hand has just two tiles.
func (f *finder) sweep(ctx context.Context, hand hands.Hand, gaps bitmap) {
	if !f.sweepsWholes(hand) || gaps.isEmpty() {
		return
	}
	c := f.handWith(gaps)
	f.subsets = subsetsOf(hand, f.subsets.keys)
	// Uneven splits make the most, but past quickTable their tables are slow to build.
	least, half := min(2, max(len(hand)-1, 1)), len(hand)/2
	start := min(max(len(hand)-quickTable, least), half)
	for turn := range half - least + 1 {
		size := start + turn
		if size > half {
			size = half - turn
		}
		if len(hand)-size <= f.widest && !f.sweepSplits(ctx, hand, size, c) {
			break
		}
	}
	gaps.remove(c.marks)
}

// sweepSplits marks what the splits with a smaller part of some size make. It
// reports whether there is reason to go on.
func (f *finder) sweepSplits(ctx context.Context, hand hands.Hand, size int, c *accumulator) bool {
	// Only long tables are worth a pause to see which targets are left.
	pauses := len(hand) > quickTable+1
	// Sums go first: they are cheap, and leave products a narrower window.
	f.parts = f.parts[:0]
	for small, large := range f.subsets.splits(size) {
		p := part{f.lookUp(small), f.lookUp(large)}
		if f.parts = append(f.parts, p); pauses {
			f.addUnused(c, p)
			if c.addSums(p); !c.narrow() || ctx.Err() != nil {
				return false
			}
		}
	}
	for _, p := range f.parts {
		if len(hand) == 2 { // in a larger hand, sweepRest marks what fewer tiles make
			f.addUnused(c, p)
		}
		if !pauses {
			c.addSums(p)
		}
		c.addProducts(p)
	}
	return c.narrow()
}
