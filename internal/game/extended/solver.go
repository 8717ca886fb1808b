package extended

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// A solver answers questions under one set of rules. No answer depends on which
// tables it has, so it keeps its sets for later hands, which often share them.
type solver struct {
	rules expr.Rules
	unary []expr.Op
	moves struct{ smallLeft, smallRight, either *moves }

	kinds []tile // all that it has met
	sets  map[setKey]*set
	held  int // values in tables
	trees map[part]*expr.Node

	tiles []tile // of this hand; sorted, unless their order counts
	hand  setKey
	whole set    // all its tiles, which another hand is unlikely to need
	roots []*set // those that a solution may use, small ones first

	ctx      context.Context
	steps    int64
	nextPoll int64
	maxSteps int64
	stopped  bool // ctx has ended, or the steps have run out
	hurried  bool // any tree will do
}

var solvers = sync.Pool{New: func() any { return new(solver) }}

func newSolver(ctx context.Context, p *game.Puzzle) *solver {
	s := solvers.Get().(*solver)
	if p.Rules != s.rules {
		s.setRules(p.Rules)
	}
	s.setHand(p)
	s.resume(ctx, math.MaxInt64)
	return s
}

// release keeps the solver for another hand, if it is sound and not too large.
func (s *solver) release() {
	const (
		maxKept = 1 << 20 // values: all the tables of four digits with every extra
		perSet  = 32      // a set takes about the room of so many values
		perTree = 4
	)
	s.held -= len(s.whole.table.values)
	s.whole.table = table{}
	size := s.held + perSet*len(s.sets) + perTree*len(s.trees)
	if s.ctx = nil; !s.stopped && !s.hurried && size <= maxKept && len(s.kinds) <= math.MaxUint8-expr.MaxTiles {
		solvers.Put(s)
	}
}

func (s *solver) setRules(rules expr.Rules) {
	*s = solver{rules: rules, sets: map[setKey]*set{}, trees: map[part]*expr.Node{}}
	s.moves.smallLeft, s.moves.smallRight = newMoves(rules, true, false), newMoves(rules, false, true)
	s.moves.either = newMoves(rules, true, true)
	for _, op := range [...]expr.Op{expr.Sqrt, expr.Fact} {
		if rules.Allows(op) {
			s.unary = append(s.unary, op)
		}
	}
}

func (s *solver) setHand(p *game.Puzzle) {
	s.tiles, s.roots = s.tiles[:0], s.roots[:0]
	for i, v := range p.Tiles {
		s.tiles = append(s.tiles, tile{v, expr.Natural.Holds(v) && p.Results>>i&1 == 0})
	}
	if !s.rules.InOrder {
		slices.SortFunc(s.tiles, tile.compare)
	}
	for i, t := range s.tiles {
		kind := slices.Index(s.kinds, t)
		if kind < 0 {
			kind, s.kinds = len(s.kinds), append(s.kinds, t)
		}
		s.hand[i] = uint8(kind + 1)
	}
	all := uint(1)<<len(s.tiles) - 1
	if s.rules.UseAll {
		s.roots = append(s.roots, s.setOf(all))
		return
	}
	for mask := uint(1); mask <= all; mask++ {
		if t := s.setOf(mask); !slices.Contains(s.roots, t) {
			s.roots = append(s.roots, t)
		}
	}
	slices.SortStableFunc(s.roots, func(x, y *set) int { return x.size - y.size })
}

// resume lets the solver take up to some more steps, while ctx lasts.
func (s *solver) resume(ctx context.Context, steps int64) {
	s.ctx, s.steps, s.nextPoll, s.maxSteps, s.stopped = ctx, 0, 0, steps, false
}

// spend counts steps, and reports whether to go on.
func (s *solver) spend(steps int) bool {
	if s.steps += int64(steps); s.steps >= s.nextPoll {
		s.poll()
	}
	return !s.stopped
}

func (s *solver) poll() {
	const interval = 1 << 14 // under a millisecond
	s.nextPoll = s.steps + interval
	s.stopped = s.stopped || s.steps > s.maxSteps || s.ctx.Err() != nil
}
