// Package check judges answers to puzzles of the numbers game, in exact arithmetic.
//
// A [Checker] finds the answer in a text (reply.go) and chooses how to read it
// (reading.go). A referee then matches its numbers to the tiles (tiles.go, match.go)
// and works it out (referee.go). On request the answer is replayed one operation at
// a time (steps.go), with a search for a way on after each (position.go).
package check

import (
	"context"
	"errors"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/notation"
	"github.com/reckon/reckon/internal/game/reason"
	"github.com/reckon/reckon/internal/game/solve"
)

// A Verdict says what is wrong with an answer, if anything.
type Verdict string

// The verdicts, which docs/checking.md defines.
const (
	Unreadable  Verdict = "unreadable"
	WrongTiles  Verdict = "wrong_tiles"
	IllegalStep Verdict = "illegal_step"
	WrongValue  Verdict = "wrong_value"
	Correct     Verdict = "correct"
)

// A Judgement is the outcome of a check.
type Judgement struct {
	Verdict Verdict
	Value   string // what the answer comes to, in lowest terms; empty if it has no value
	Reason  reason.Reason
	FoundIn Place // where in a reply the answer was, if it was looked for
	Points  int   // what the answer earns if the game keeps score
}

// pointsFor scores a legal answer that misses the target.
func pointsFor(result exact, target expr.Value) int {
	whole, ok := result.int64()
	switch {
	case !ok || target.Den != 1 || whole < target.Num-10 || whole > target.Num+10:
		return 0
	case whole < target.Num-5 || whole > target.Num+5:
		return 5
	}
	return 7
}

// Check judges an answer. An error always blames the puzzle or an option, never the answer. The context matters only
// if the answer abstains, because only then is the puzzle searched.
func (c *Checker) Check(ctx context.Context, p *game.Puzzle, text string) (Judgement, error) {
	r := referees.Get().(*referee)
	defer referees.Put(r)
	if err := r.check(ctx, c, p, text); err != nil {
		return Judgement{}, err
	}
	return r.ruling, nil
}

// CheckSteps also judges each operation of the answer in working order, up to the
// first that is not legal. An answer that is unreadable or abstains has no steps.
func (c *Checker) CheckSteps(ctx context.Context, p *game.Puzzle, text string) (Judgement, []JudgedStep, error) {
	r := referees.Get().(*referee)
	defer referees.Put(r)
	if err := r.check(ctx, c, p, text); err != nil {
		return Judgement{}, nil, err
	} else if r.ruling.Verdict == Unreadable || r.abstained {
		return r.ruling, nil, nil
	}
	steps, err := r.replay(ctx)
	return r.ruling, steps, err
}

// check leaves its judgement in r.ruling.
func (r *referee) check(ctx context.Context, c *Checker, p *game.Puzzle, text string) error {
	p, err := r.startFrom(c, p)
	if err != nil {
		return err
	} else if err := p.Validate(); err != nil {
		return err
	} else if err := c.Validate(); err != nil {
		return err
	} else if c.Abstain != "" && len(p.Tiles) > expr.MaxTiles { // only a full search can judge an abstention
		return solve.CheckSize("abstain", len(p.Tiles), p.Rules)
	}
	if r.setUp(p, c.Notation); len(p.Tiles) > notation.MaxTiles {
		r.rule(Unreadable, "", reason.PuzzleTooLarge())
		return nil
	}
	if r.judgeReply(c, text); r.abstained {
		return r.judgeAbstention(ctx)
	}
	return nil
}

func (r *referee) judgeAbstention(ctx context.Context) error {
	switch _, err := solve.Best(ctx, game.Puzzle{Target: r.target, Tiles: r.tiles, Rules: r.rules, Exact: true}); {
	case err == nil:
		r.rule(WrongValue, "", reason.Solvable(r.target.String()))
	case errors.Is(err, solve.ErrNone):
		r.rule(Correct, "", reason.Unsolvable(r.target.String()))
	default:
		return err
	}
	return nil
}
