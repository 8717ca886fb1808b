// Package reach finds which targets of a range a hand makes, for one hand or for
// all the hands of a pool.
//
// Where the rules allow, it sweeps: it combines the tables of the two parts of
// each split of the hand, and marks the results on a bitmap of the targets.
// Hands of one pool have most of their parts in common, so they share tables.
// What a sweep cannot settle is sought target by target in package search, which
// is also the sweep's plain twin.
package reach

import (
	"context"
	"math/bits"
	"sync"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/hands"
	"github.com/reckon/reckon/internal/game/radix"
	"github.com/reckon/reckon/internal/game/search"
)

// A Finder works on one hand at a time. Finders of one Survey may run at once.
type Finder struct {
	*Survey
	*scratch // held during Find

	// recent spares most lookups a lock and a map.
	recent []entry
	drops  int64 // of the survey, when recent was last cleared

	sizes Bitmap // those that are missing, where negative targets are searched for by their sizes
}

type entry struct {
	key   key
	table *table
}

type scratch struct {
	hand, table accumulator
	fractions   fractionSweep
	parts       []part
	gaps        []int64
	sorter      radix.Sorter
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// A part is the tables on the two sides of a split.
type part struct{ small, large *table }

// NewFinder returns a finder for the hands of the survey's pool.
func (s *Survey) NewFinder() *Finder {
	return &Finder{Survey: s, recent: make([]entry, 1<<min(max(bits.Len64(uint64(s.pool.Len())), 7), 14))}
}

// Find leaves in missing, a bitmap from NewBitmap, the targets that hand cannot
// make. It searches on the given number of workers.
func (f *Finder) Find(ctx context.Context, hand hands.Hand, missing Bitmap, workers int) error {
	if f.asked.low == f.low {
		return f.find(ctx, hand, missing, workers)
	}
	f.sizes = f.sizes.emptied(f.high - f.low + 1)
	err := f.find(ctx, hand, f.sizes, workers)
	clear(missing)
	for target := f.asked.low; target <= f.asked.high; target++ {
		if f.sizes.Has(int(max(target, -target) - f.low)) {
			missing.add(target - f.asked.low)
		}
	}
	return err
}

// find is Find for the targets that are searched for.
func (f *Finder) find(ctx context.Context, hand hands.Hand, missing Bitmap, workers int) error {
	f.scratch = scratches.Get().(*scratch)
	defer scratches.Put(f.scratch)
	clear(missing)
	want := window{f.low, f.high}
	if f.rules.Domain != expr.Rational {
		want.low = min(max(want.low, f.least), f.high+1)
	}
	for target := f.low; target < want.low; target++ {
		missing.add(target - f.low)
	}
	c := &f.scratch.hand
	dense := want
	if 0 < want.low && want.low <= want.high/2 {
		dense.low = 0 // so few cells cost less than finding where each list enters the window
	}
	c.prepare(f.steps, want, dense)
	settled := want.low > want.high || f.settle(ctx, hand, c)

	if settled {
		c.addGaps(missing, f.low)
		return ctx.Err()
	}
	if f.gaps = c.appendGaps(f.gaps[:0]); len(f.gaps) == 0 {
		return ctx.Err()
	}
	targets := f.gaps
	made, err := search.Reachable(ctx, f.pool.Tiles(hand), f.rules, targets, workers)
	for i, ok := range made {
		if !ok {
			missing.add(targets[i] - f.low)
		}
	}
	return err
}

// settle marks targets, and reports whether all the others are out of reach.
func (f *Finder) settle(ctx context.Context, hand hands.Hand, c *accumulator) bool {
	if !f.needsFractions {
		return f.sweep(ctx, hand, c)
	}
	sweeps := f.sweepsFractions(hand)
	if !sweeps || len(hand) == maxFractionTiles {
		// Whole values make most targets, and far sooner.
		if f.sweep(ctx, hand, c); !sweeps || !c.narrow() {
			return false
		}
	}
	f.fractions.sweep(ctx, f.pool.Tiles(hand), f.rules, c)
	return true
}

// sweep is settle for whole values.
func (f *Finder) sweep(ctx context.Context, hand hands.Hand, c *accumulator) bool {
	// Uneven splits make the most, but past quickTable their tables are slow to build.
	half := len(hand) / 2
	start := min(max(len(hand)-quickTable, 1), half)
	for turn := range half {
		size := start + turn
		if size > half {
			size = half - turn
		}
		if len(hand)-size <= f.widest && !f.sweepSplits(ctx, hand, size, c) {
			return true
		}
	}
	return half > 0 && len(hand)-1 <= f.widest
}

// sweepSplits marks what the splits with a smaller part of some size make. It
// reports whether there is reason to go on.
func (f *Finder) sweepSplits(ctx context.Context, hand hands.Hand, size int, c *accumulator) bool {
	// Sums go first: they are cheap, and leave products a narrower window.
	f.parts = f.parts[:0]
	for small, large := range splits(hand, size) {
		p := part{f.lookUp(small), f.lookUp(large)}
		f.parts = append(f.parts, p)
		if !f.rules.UseAll {
			c.addTiles(p)
		}
		c.addSums(p)
		if len(hand) > quickTable+1 && (!c.narrow() || ctx.Err() != nil) {
			return false
		}
	}
	if !c.narrow() {
		return false
	}
	for _, p := range f.parts {
		if p.large.isUnsorted() {
			c.putUnsortedProducts(p)
		} else {
			c.addProducts(p)
		}
	}
	if !c.narrow() {
		return false
	}
	f.gaps = f.gaps[:0]
	for _, p := range f.parts {
		if p.large.isUnsorted() {
			if len(f.gaps) == 0 {
				f.gaps = c.appendGaps(f.gaps)
			}
			c.probe(p, f.gaps)
		}
	}
	return len(f.gaps) == 0 || c.narrow()
}
