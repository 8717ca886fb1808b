package service

import (
	"cmp"
	"context"
	"io"
	"runtime"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/solve"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/parallel"
	"github.com/reckon/reckon/internal/progress"
	"github.com/reckon/reckon/internal/record"
	"github.com/reckon/reckon/internal/service/typed"
)

// Reach asks which targets of a game a hand makes.
type Reach struct {
	Game      game.Game
	Tiles     []int64
	Solutions bool
	Needed    bool
	style     message.Style
}

// Reached tells which targets a hand makes.
type Reached struct {
	Tiles       []int64
	Targets     game.Range
	Reachable   int
	Unreachable []int64
	Solutions   []Solution // if asked for, the best of each target that is made
	Needed      []int      // if asked for, the fewest tiles for each target, or 0 if it is out of reach
	Notes       []message.Said
}

// Keys returns the fields of the answer.
func (r *Reach) Keys() record.Fields[Reached] {
	return record.Fields[Reached]{
		record.Of("tiles", record.List(record.Int64), func(a *Reached) []int64 { return a.Tiles }),
		record.Of("targets", record.Text, func(a *Reached) string { return a.Targets.String() }),
		record.Of("reachable", record.Int, func(a *Reached) int { return a.Reachable }),
		record.Of("unreachable", record.List(record.Int64), func(a *Reached) []int64 { return a.Unreachable }),
		record.Of("solutions", record.Objects(solutionFields()), func(a *Reached) []Solution { return a.Solutions }).
			OnlyIf(func(*Reached) bool { return r.Solutions }),
		record.Of("tiles_needed", record.List(record.Int), func(a *Reached) []int { return a.Needed }).
			OnlyIf(func(*Reached) bool { return r.Needed }),
		notesField(func(a *Reached) []message.Said { return a.Notes }),
	}
}

func (r *Reach) Declare(o *Options) {
	r.style = o.Style
	var tiles []string // they are read once the game is known
	o.List("tiles", "", typed.Words, func(words []string) error {
		tiles = words
		return nil
	}).Required()
	declareGame(o, &r.Game)
	o.Then(func() (err error) {
		r.Tiles, err = typed.Tiles("tiles", typed.Hand(tiles, &r.Game))
		return err
	})
	declareTargets(o, &r.Game)
	o.Switch(&r.Solutions, "solutions", "give the best solution of each target")
	o.Switch(&r.Needed, "tiles-needed", "")
}

func (r *Reach) Admit() (Cost, error) {
	const usualTargets = 1000
	return costOfSearches(len(r.Tiles), r.Game.Rules, r.Game.Targets.Len() <= usualTargets), admitTargets(r.Game.Targets)
}

func admitTargets(targets game.Range) error {
	const maxTargets = 10_000
	// A length that overflows comes from targets that the library refuses.
	return tooMany("targets", targets.Len(), message.New("targets"), maxTargets)
}

func (r *Reach) Answer(ctx context.Context, w io.Writer) error {
	reached, err := r.Run(ctx)
	if err != nil {
		return err
	}
	return r.Keys().WriteLine(w, reached)
}

// Run finds the targets and, if asked, the best solution of each.
func (r *Reach) Run(ctx context.Context) (*Reached, error) {
	tiles, rules, targets := r.Tiles, r.Game.Rules, r.Game.Targets
	made, err := solve.Reach(ctx, tiles, rules, targets.Min, targets.Max)
	if err != nil {
		return nil, err
	}
	answer := &Reached{Tiles: tiles, Targets: targets, Reachable: len(made)}
	answer.Notes = r.style.SayAll(append(runTogether(tiles, &r.Game), idlePoints(rules)...))
	for target, rest := targets.Min, made; target <= targets.Max; target++ {
		if len(rest) > 0 && rest[0] == target {
			rest = rest[1:]
		} else {
			answer.Unreachable = append(answer.Unreachable, target)
		}
	}
	if r.Needed {
		if answer.Needed, err = r.tilesNeeded(ctx, made); err != nil {
			return nil, err
		}
	}
	if !r.Solutions {
		return answer, nil
	}
	answer.Solutions = make([]Solution, len(made))
	meter, quiet := progress.Start(ctx, int64(len(made))), progress.With(ctx, nil)
	errs := make([]error, runtime.GOMAXPROCS(0))
	err = parallel.Tasks(ctx, len(errs), len(made), func(worker, i int) {
		p := game.Puzzle{Target: expr.Whole(made[i]), Tiles: game.Wholes(tiles), Rules: rules, Exact: true}
		best, err := solve.Best(quiet, p)
		answer.Solutions[i], errs[worker] = solutionOf(&p, best), cmp.Or(errs[worker], err)
		meter.Add(1)
	})
	if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
		return nil, err
	}
	return answer, nil
}
