// Package census tries every hand of a game against every target, whole or in shards.
package census

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"runtime"
	"sync"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/hands"
	"github.com/reckon/reckon/internal/game/reach"
	"github.com/reckon/reckon/internal/game/solve"
	"github.com/reckon/reckon/internal/parallel"
	"github.com/reckon/reckon/internal/progress"
)

const (
	maxCensusHands   = 10_000_000_000
	maxCensusTargets = 100_000

	// Finders take a batch of hands at a time, and a wave of batches is tallied
	// in order. Neighbouring hands share the most tables.
	censusBatch = 16
	censusWave  = 128 * censusBatch
)

// Options change what [Take] does. numbers.CensusOptions describes them.
type Options struct {
	Shard, Shards int
	EachHand      func(hand Hand, unreachable []int64) error
}

// Take tries every distinct hand of a game against every target.
func Take(ctx context.Context, g game.Game, options *Options) (*Result, error) {
	pool, err := handsOf(&g)
	if err != nil {
		return nil, err
	}
	odds := pool.Odds()
	mine, err := newShard(pool.Len(), options.Shard, options.Shards)
	if err = cmp.Or(checkCensusSize(pool, odds, g.Targets), err); err != nil {
		return nil, err
	}

	c := &census{
		hands: pool, odds: odds, targets: g.Targets, mine: mine, eachHand: options.EachHand,
		survey: reach.NewSurvey(pool, g.Rules, g.Targets.Min, g.Targets.Max),
		meter:  progress.Start(ctx, mine.len()),
		result: newResult(describe(&g)),
	}
	ctx, stop := context.WithCancel(progress.With(ctx, nil))
	defer stop()
	// Each wave is tallied while the next is solved.
	var solved, next []solvedHand
	for start := int64(0); start < mine.len()+censusWave; start += censusWave {
		var solving sync.WaitGroup
		solving.Go(func() { next, err = c.solveWave(ctx, next, start) })
		refusal := c.tally(solved)
		if refusal != nil {
			stop()
		}
		if solving.Wait(); refusal != nil || err != nil {
			return nil, cmp.Or(refusal, solve.Explain(err))
		}
		solved, next = next, solved
	}
	if c.result.finish(); options.Shards > 0 {
		c.result.Shard = &Shard{options.Shard, options.Shards}
	}
	return c.result, nil
}

// handsOf numbers the hands of a game that a census can take.
func handsOf(g *game.Game) (*hands.Pool, error) {
	if err := cmp.Or(g.Validate(maxCensusTargets), solve.CheckSize("size", g.MaxSize, g.Rules)); err != nil {
		return nil, err
	}
	if g.Rules.Extended() {
		field := "with"
		if g.Rules.With == 0 {
			field = "in_order"
		}
		return nil, fault.Hint(fault.Conflict(field, "a census takes only + - * / with the tiles in any order"),
			"reach tells what one hand makes under these rules")
	}
	pool := hands.New(g.Pool, g.Replace, g.MinSize, g.MaxSize)
	if len(pool.Kinds) > hands.MaxKinds {
		return nil, fault.Limit("pool", "%d different tiles are too many for a pool: the limit is %d", len(pool.Kinds), hands.MaxKinds)
	}
	return pool, nil
}

func checkCensusSize(pool *hands.Pool, odds hands.Odds, targets game.Range) error {
	switch count := pool.Len(); {
	case count == math.MaxInt64:
		return fault.Limit("size", "the census has over 10^18 hands: the limit is 10^10")
	case count > maxCensusHands:
		return fault.Limit("size", "the census has %d hands: the limit is 10^10", count)
	}
	if puzzles := new(big.Int).Mul(odds.Deals, big.NewInt(targets.Len())); puzzles.Cmp(big.NewInt(expr.Bound)) >= 0 {
		return fault.Limit("size", "the census has %v deals of a hand and a target: the limit is 2^53", puzzles)
	}
	return nil
}

type census struct {
	hands    *hands.Pool
	odds     hands.Odds
	targets  game.Range
	mine     shard
	eachHand func(Hand, []int64) error

	survey  *reach.Survey
	finders []*reach.Finder
	meter   *progress.Meter
	result  *Result
}

type solvedHand struct {
	hand    hands.Hand
	missing reach.Bitmap
	err     error
}

// solveWave solves the shard's next hands, from its index start, on all cores. It
// reuses the memory of an earlier wave.
func (c *census) solveWave(ctx context.Context, wave []solvedHand, start int64) ([]solvedHand, error) {
	for len(c.finders) < runtime.GOMAXPROCS(0) {
		c.finders = append(c.finders, c.survey.NewFinder())
	}
	count := int(min(censusWave, max(c.mine.len()-start, 0)))
	for len(wave) < count {
		wave = append(wave, solvedHand{missing: c.survey.NewBitmap()})
	}
	batch := max(1, min(censusBatch, count/(4*len(c.finders))))
	err := parallel.Tasks(ctx, len(c.finders), (count+batch-1)/batch, func(worker, task int) {
		for i := task * batch; i < min((task+1)*batch, count); i++ {
			s := &wave[i]
			s.hand = c.hands.At(s.hand[:0], c.mine.at(start+int64(i)))
			s.err = c.finders[worker].Find(ctx, s.hand, s.missing, 1)
			c.meter.Add(1)
		}
	})
	for _, s := range wave[:count] {
		err = cmp.Or(err, s.err)
	}
	return wave[:count], err
}

func (c *census) tally(wave []solvedHand) error {
	var unreachable []int64
	for _, solved := range wave {
		hand := Hand{c.hands.Tiles(solved.hand), c.odds.Of(solved.hand), int(c.targets.Len()) - solved.missing.Len()}
		c.result.count(hand, solved.missing)
		if c.eachHand == nil {
			continue
		}
		unreachable = unreachable[:0]
		for i := range solved.missing.All() {
			unreachable = append(unreachable, c.targets.Min+int64(i))
		}
		if err := c.eachHand(hand, unreachable); err != nil {
			return err
		}
	}
	return nil
}
