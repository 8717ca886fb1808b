package reach

import (
	"math"
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/hands"
)

const (
	// quickTable is the most tiles in a table that takes microseconds to build.
	quickTable = 5
	// largestTable is the most tiles in any table. Each more makes a table about
	// eight times as long, and hands that large leave few targets to search for.
	largestTable = 7
	// maxBytes is the memory for tables. When it is full, the largest are dropped.
	maxBytes = 192 << 20
)

// A Survey is a question about the hands of a pool, and the tables they share.
type Survey struct {
	pool      *hands.Pool
	rules     expr.Rules
	asked     window // the targets
	low, high int64  // those that are searched for
	origin    int64  // the value of the first bit of a hand's gaps
	allGaps   bitmap // those of a hand that makes nothing

	steps          steps
	needsFractions bool // whole values may not make all the targets that can be made

	maxSize  int   // the most tiles in a hand
	widest   int   // the most tiles in a table whose values fit; 0 if there is no sweep of whole values
	least    int64 // the lowest value that the rules allow in a table
	halfHand int   // the most tiles in the smaller part of a split

	finders []*finder
	rests   restIndex // of the batch in hand

	stripes [64]stripe
	bytes   atomic.Int64
	drops   atomic.Int64 // the times that room was made
}

// A stripe is some of the tables. There are many, so that finders seldom wait.
type stripe struct {
	mu     sync.Mutex
	tables map[key]*table
	_      [48]byte // a cache line each
}

// NewSurvey prepares to ask hands for the targets from low to high.
func NewSurvey(p *hands.Pool, rules expr.Rules, low, high int64) *Survey {
	largest := p.AppendLargest(nil, nil)
	s := &Survey{pool: p, rules: rules, asked: window{low, high}, maxSize: len(largest), halfHand: len(largest) / 2}
	s.finders = make([]*finder, runtime.GOMAXPROCS(0))
	if rules.Domain == expr.Positive {
		s.least = 1
	}
	switch {
	case rules.Domain != expr.Rational:
		low = max(low, s.least)
	case rules.Negate && low < 0: // a hand makes −v exactly when it makes v, which takes no negation
		low, high = max(-high, 0), max(-low, high)
	}
	s.low, s.high, s.origin = low, high, low
	if 0 < low && low <= high/2 {
		s.origin = 0 // so few cells cost less than finding where each list enters the window
	}
	s.allGaps = s.allGaps.emptied(max(high+1-s.origin, 0))
	s.allGaps.addRange(low-s.origin, high-s.origin)
	ops := rules.Ops
	s.steps = steps{
		add: ops.Has(expr.Add), subtract: ops.Has(expr.Sub), multiply: ops.Has(expr.Mul), divide: ops.Has(expr.Div),
		noZeroSums: rules.Domain == expr.Positive && rules.UseAll,
	}
	// With +, signs can be dropped: see game.Puzzle.Signed.
	s.needsFractions = rules.Domain == expr.Rational && (low < 0 || s.steps.divide || s.steps.subtract && !s.steps.add)
	if rules.Domain == expr.Rational && low < 0 {
		return s
	}
	for size := 1; size < min(len(largest), largestTable+1); size++ {
		// The two bounds of game.Puzzle.Fits: by a part's own tiles, and by the others.
		if min(bound(0, largest[:size]), bound(high, largest[:len(largest)-size])) > math.MaxUint32 {
			break
		}
		s.widest = size
	}
	return s
}

// bound returns (result + 1) × Π(tile + 1), or 2^32 if that is less.
func bound(result int64, tiles []int64) int64 {
	const tooLarge = math.MaxUint32 + 1
	product := uint64(min(max(result, 0)+1, tooLarge))
	for _, tile := range tiles {
		high, low := bits.Mul64(product, uint64(tile+1))
		product = min(low|min(high, 1)*tooLarge, tooLarge)
	}
	return int64(product)
}

// finder returns the finder of a worker.
func (s *Survey) finder(worker int) *finder {
	if s.finders[worker] == nil {
		s.finders[worker] = &finder{Survey: s, recent: make([]entry, 1<<min(max(bits.Len64(uint64(s.pool.Len())), 7), 17))}
	}
	return s.finders[worker]
}

// lookUp returns the table of some tiles.
func (f *finder) lookUp(k key) *table {
	hash := int(k * 0x9e3779b97f4a7c15 >> 40)
	recent := &f.recent[hash&(len(f.recent)-1)]
	if recent.key != k {
		t := f.fetch(&f.stripes[hash%len(f.stripes)], k)
		if drops := f.Survey.drops.Load(); drops != f.drops {
			f.drops = drops
			clear(f.recent) // it would keep dropped tables alive
		}
		*recent = entry{k, t}
	}
	return recent.table
}

// fetch takes a table from its stripe, or builds it. Two finders may both build
// it, which is rare and does no harm.
func (f *finder) fetch(stripe *stripe, k key) *table {
	stripe.mu.Lock()
	t := stripe.tables[k]
	stripe.mu.Unlock()
	if t != nil {
		return t
	}
	t = f.build(k)
	if f.bytes.Add(t.bytes()) > maxBytes {
		f.makeRoom()
	}
	stripe.mu.Lock()
	defer stripe.mu.Unlock()
	if stripe.tables == nil {
		stripe.tables = map[key]*table{}
	}
	if twin := stripe.tables[k]; twin != nil {
		f.bytes.Add(-twin.bytes())
	}
	stripe.tables[k] = t
	return t
}

func (t *table) bytes() int64 {
	const overhead = 208 // the struct and its place in the map
	return int64(overhead + 4*(len(t.values)+len(t.terms)) + 20*len(t.factors) + 8*len(t.bitmap))
}

// makeRoom drops tables, those of the most tiles first, until half the memory is free.
func (s *Survey) makeRoom() {
	s.drops.Add(1)
	for size := largestTable; size > 0 && s.bytes.Load() > maxBytes/2; size-- {
		for i := range s.stripes {
			stripe := &s.stripes[i]
			stripe.mu.Lock()
			for k, t := range stripe.tables {
				if t.size == size {
					s.bytes.Add(-t.bytes())
					delete(stripe.tables, k)
				}
			}
			stripe.mu.Unlock()
		}
	}
}
