package census

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/hands"
	"github.com/reckon/reckon/internal/game/reach"
	"github.com/reckon/reckon/internal/parallel"
)

const notableHands = 5

func newResult(census Description) *Result {
	return &Result{
		FormatVersion: census.formatVersion(), Census: census, Totals: newTotals(census.Targets),
		ByLarge: map[int]*Totals{}, BestHands: []Hand{}, WorstHands: []Hand{},
	}
}

func newTotals(targets game.Range) Totals {
	none := func() Tally { return Tally{ByTarget: ByTarget{targets.Min, make([]int64, targets.Len())}} }
	return Totals{none(), none()}
}

// A counter adds solved hands to a result, and passes them on as the options ask.
type counter struct {
	*Options
	pool  *hands.Pool
	odds  hands.Odds
	parts []*Result // one for each core that counts
	set   LargeSet  // the counts so far for the large tiles of the last hand
}

// newCounter counts on every core, unless the options ask for the hands in their order.
func newCounter(census Description, pool *hands.Pool, odds hands.Odds, options *Options) *counter {
	cores := runtime.GOMAXPROCS(0)
	if options.EachHand != nil || options.EachSet != nil {
		cores = 1
	}
	c := &counter{Options: options, pool: pool, odds: odds}
	for range cores {
		c.parts = append(c.parts, newResult(census))
	}
	return c
}

func (c *counter) addBatch(batch *reach.Batch) error {
	refusals := make([]error, len(c.parts))
	err := parallel.Tasks(context.Background(), len(c.parts), len(c.parts), func(_, part int) {
		refusals[part] = c.addPart(batch, part)
	})
	return cmp.Or(append(refusals, err)...)
}

// addPart counts one part's share of a batch. The parts take the hands in turns.
func (c *counter) addPart(batch *reach.Batch, part int) error {
	var tiles, missing []int64
	result := c.parts[part]
	targets := int(result.Census.Targets.Len())
	for i := part; i < batch.Len(); i += len(c.parts) {
		tiles, missing = c.pool.AppendTiles(tiles[:0], batch.Hand(i)), batch.AppendMissing(missing[:0], i)
		hand := Hand{tiles, c.odds.Of(batch.Hand(i)), targets - len(missing)}
		result.count(hand, missing)
		if c.EachSet != nil {
			if err := c.addToSet(hand); err != nil {
				return err
			}
		}
		if c.EachHand != nil {
			hand.Tiles = slices.Clone(tiles)
			if err := c.EachHand(hand, missing); err != nil {
				return err
			}
		}
	}
	return nil
}

// total adds up the parts, once all hands are counted.
func (c *counter) total() *Result {
	for _, part := range c.parts {
		part.finish()
	}
	return Sum(c.parts[0].Census, c.parts...)
}

// addToSet counts a hand with its large tiles. The hands of one set come together.
func (c *counter) addToSet(hand Hand) error {
	large := hand.Tiles[len(hand.Tiles)-game.CountLarge(hand.Tiles):]
	if c.set.Hands == 0 || !slices.Equal(large, c.set.Large) {
		if err := c.endSet(); err != nil {
			return err
		}
		c.set = LargeSet{Large: slices.Clone(large)}
	}
	c.set.Hands++
	c.set.Solvable += int64(hand.Reachable)
	c.set.WeightedHands += hand.Deals
	c.set.WeightedSolvable += hand.Deals * int64(hand.Reachable)
	return nil
}

func (c *counter) endSet() error {
	if c.set.Hands == 0 {
		return nil
	}
	return c.EachSet(c.set)
}

// count adds a hand to its group. Most targets are made, so it is quicker to count the
// misses. Until finish is called, ByTarget holds minus the hands that miss each target.
func (r *Result) count(hand Hand, missing []int64) {
	group := r.Group(game.CountLarge(hand.Tiles))
	group.Tally.count(hand, 1)
	group.Weighted.count(hand, hand.Deals)
	plain, weighted := group.ByTarget.Hands, group.Weighted.ByTarget.Hands
	first := group.ByTarget.First
	for _, target := range missing {
		plain[target-first]--
		weighted[target-first] -= hand.Deals
	}
	r.notice(hand)
}

// Group returns the totals of the hands with so many large tiles, and adds them if there are none yet.
func (r *Result) Group(large int) *Totals {
	if r.ByLarge[large] == nil {
		r.ByLarge[large] = new(newTotals(r.Census.Targets))
	}
	return r.ByLarge[large]
}

func (t *Tally) count(hand Hand, times int64) {
	t.Hands += times
	t.Solvable += times * int64(hand.Reachable)
	if hand.Reachable == len(t.ByTarget.Hands) {
		t.PerfectHands += times
	}
}

func (r *Result) finish() {
	for _, group := range r.ByLarge {
		for i := range group.ByTarget.Hands {
			group.ByTarget.Hands[i] += group.Hands
			group.Weighted.ByTarget.Hands[i] += group.Weighted.Hands
		}
		r.Totals.add(group)
	}
}

func (t *Totals) add(other *Totals) {
	t.Tally.add(&other.Tally)
	t.Weighted.add(&other.Weighted)
}

func (t *Tally) add(other *Tally) {
	t.Hands += other.Hands
	t.Solvable += other.Solvable
	t.PerfectHands += other.PerfectHands
	for i, hands := range other.ByTarget.Hands {
		t.ByTarget.Hands[i] += hands
	}
}

// Sum adds up results. None of them may have more targets than the census.
func Sum(census Description, parts ...*Result) *Result {
	sum := newResult(census)
	for _, part := range parts {
		sum.add(part)
	}
	return sum
}

func (r *Result) add(part *Result) {
	r.Totals.add(&part.Totals)
	for large, group := range part.ByLarge {
		r.Group(large).add(group)
	}
	for _, hand := range slices.Concat(part.BestHands, part.WorstHands) {
		r.notice(hand)
	}
}

func (r *Result) notice(hand Hand) {
	r.BestHands = keepNotable(r.BestHands, hand, -1)
	r.WorstHands = keepNotable(r.WorstHands, hand, 1)
}

// keepNotable puts a hand in a short list that is sorted by targets made, rising
// if direction is 1, and then in the order of the census.
func keepNotable(list []Hand, hand Hand, direction int) []Hand {
	if len(list) == notableHands && direction*(hand.Reachable-list[notableHands-1].Reachable) > 0 {
		return list
	}
	at, there := slices.BinarySearchFunc(list, hand, func(x, y Hand) int {
		if x.Reachable != y.Reachable {
			return direction * (x.Reachable - y.Reachable)
		}
		return cmp.Or(len(x.Tiles)-len(y.Tiles), slices.Compare(x.Tiles, y.Tiles))
	})
	if there || at == notableHands {
		return list
	}
	hand.Tiles = slices.Clone(hand.Tiles)
	list = slices.Insert(list, at, hand)
	return list[:min(len(list), notableHands)]
}
