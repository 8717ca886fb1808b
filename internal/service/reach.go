package service

import (
	"cmp"
	"context"
	"io"
	"runtime"

	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/parallel"
	"github.com/reckon/reckon/internal/progress"
	"github.com/reckon/reckon/numbers"
)

// Reach asks which targets of a game a hand makes.
type Reach struct {
	Game      numbers.Game
	Tiles     []int64
	Solutions bool
	Needed    bool
	style     message.Style
}

// A ReachAnswer tells which targets a hand makes.
type ReachAnswer struct {
	Tiles       []int64        `json:"tiles"`
	Targets     Targets        `json:"targets"`
	Reachable   int            `json:"reachable"`
	Unreachable []int64        `json:"unreachable"`
	Solutions   []Solution     `json:"solutions,omitzero"`
	Needed      []int          `json:"tiles_needed,omitzero"` // for each target; 0 if it is out of reach
	Notes       []message.Said `json:"notes,omitempty"`
}

func (r *Reach) Declare(o *Options) {
	r.style = o.Style
	o.Tiles(&r.Tiles, "tiles", "").Required()
	declareGame(o, &r.Game)
	declareTargets(o, &r.Game)
	o.Switch(&r.Solutions, "solutions", "give the best solution of each target")
	o.Switch(&r.Needed, "tiles-needed", "")
}

func (r *Reach) Admit() (Cost, error) {
	const usualTargets = 1000
	return costOfSearches(plainSize(len(r.Tiles), r.Game.Rules), Targets(r.Game.Targets).Len() <= usualTargets), admitTargets(r.Game)
}

func admitTargets(game numbers.Game) error {
	const maxTargets = 10_000
	// A length that overflows comes from targets that the library refuses.
	return tooMany("targets", Targets(game.Targets).Len(), message.New("targets"), maxTargets)
}

func (r *Reach) Answer(ctx context.Context, w io.Writer) error { return answerWith(ctx, w, r.Run) }

// Run finds the targets and, if asked, the best solution of each.
func (r *Reach) Run(ctx context.Context) (*ReachAnswer, error) {
	tiles, game := r.Tiles, r.Game
	made, err := numbers.Reach(ctx, tiles, game.Rules, game.Targets)
	if err != nil {
		return nil, err
	}
	answer := &ReachAnswer{Tiles: tiles, Targets: Targets(game.Targets), Reachable: len(made), Unreachable: []int64{}, Notes: r.style.SayAll(append(runTogether(tiles, game), idlePoints(game.Rules)...))}
	for target, rest := game.Targets.Min, made; target <= game.Targets.Max; target++ {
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
		best, err := numbers.SolveExact(quiet, numbers.Puzzle{Target: made[i], Tiles: tiles, Rules: game.Rules})
		answer.Solutions[i], errs[worker] = newSolution(best), cmp.Or(errs[worker], err)
		meter.Add(1)
	})
	if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
		return nil, err
	}
	return answer, nil
}
