package deal

import (
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/saturate"
)

// A patience ends a search for puzzles that are too rare to wait for. It counts deals
// and never looks at a clock, so a seed gives the same outcome on every machine.
//
// Work is counted in rough microseconds of one core. BenchmarkGivingUp shows how long
// it really takes to run out of patience.
type patience struct {
	deals, work int64 // since the last puzzle that was given
}

const (
	// maxWorkInVain is some seconds' worth.
	maxWorkInVain = 6_000_000
	// maxWorkOfNo lets some dozens of hands be tried, however slow each of them is.
	maxWorkOfNo = maxWorkInVain / 32
	// maxWorkOfYes is less, because a large hand that makes its target does so early in the search.
	maxWorkOfYes = 1000
	// workOfLarge is spent on a hand that is too large to search in full, before it is passed over.
	workOfLarge = 20_000
)

// workOfNo estimates the work of finding that a hand cannot make a target.
func workOfNo(tiles int, rules expr.Rules) int64 {
	work, perTile, from := int64(2), int64(4), 4
	switch {
	case tiles > expr.MaxTiles:
		return workOfLarge
	case rules.With != 0:
		work, perTile, from = 10, 15, 2
	case !rules.Ops.Has(expr.Mul) && !rules.Ops.Has(expr.Div): // each tile is only added or subtracted
		perTile = 2
	case rules.InOrder:
		work = 8
	case rules.Domain == expr.Rational && rules.Ops.Has(expr.Div):
		perTile = 12
	}
	for range tiles - from {
		work = saturate.Mul(work, perTile)
	}
	return min(work, maxWorkOfNo)
}

// waste notes a deal that gave no puzzle, and returns an error once patience has run
// out. That never happens in a game that is small enough to go through in about that time.
func (p *patience) waste(c *candidate, g *game.Game, puzzles int64) error {
	work := workOfNo(len(c.Tiles), g.Rules)
	if c.solvable || len(c.Tiles) > expr.MaxTiles && c.err != game.ErrGaveUp { // only a quick bound rules out a large hand
		work = min(work, maxWorkOfYes)
	}
	p.deals, p.work = p.deals+1, p.work+work
	if p.work < maxWorkInVain || saturate.Mul(puzzles, workOfNo(g.MaxSize, g.Rules)) <= maxWorkInVain {
		return nil
	}
	return fault.Hint(fault.Limit("", "gave up after %d deals in a row without a puzzle that fits: there are none, or they are very rare", p.deals),
		"choose targets that more hands can make, or ask for less")
}
