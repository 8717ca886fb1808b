package service

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/numbers"
)

// Solve asks for the best solution of a puzzle, or for all of them.
type Solve struct {
	Round
	Exact, All, Fold bool
	Add              Additions
}

// A SolveAnswer is the answer to a puzzle.
type SolveAnswer struct {
	Target     numbers.Fraction   `json:"target"`
	Tiles      []numbers.Fraction `json:"tiles"`
	Distance   *int64             `json:"distance"` // null if there is no solution
	Proven     bool               `json:"proven"`   // false if the search was cut short
	Solutions  []Solution         `json:"solutions"`
	Distinct   *int               `json:"distinct,omitempty"`   // if asked for
	Difficulty **float64          `json:"difficulty,omitempty"` // if asked for; null if the target is out of reach
	Notes      []message.Said     `json:"notes,omitempty"`
}

// A Solution is one way to a result.
type Solution struct {
	Value      numbers.Fraction `json:"value"`
	Expression string           `json:"expression"`
	TilesUsed  int              `json:"tiles_used"`
	Steps      []string         `json:"steps"`
	Folded     int              `json:"folded,omitempty"` // the others that it stands for
}

func newSolution(s numbers.Solution) Solution {
	return Solution{Value: s.Result(), Expression: s.String(), TilesUsed: s.TilesUsed(), Steps: s.Steps()}
}

// Distance returns how far a solution of a puzzle is from the target.
func Distance(p numbers.Puzzle, s numbers.Solution) int64 {
	target, result := p.Target, s.Result()
	if result.Den != 1 { // a fraction is a result only if it is the target
		return 0
	}
	if n := len(p.Denominators); n > 0 {
		target /= p.Denominators[n-1]
	}
	return max(result.Num-target, target-result.Num)
}

func (r *Solve) Declare(o *Options) {
	r.Round.Declare(o)
	o.Switch(&r.Exact, "exact", "only the target counts, not the nearest result")
	o.Switch(&r.All, "all", "list every distinct solution, best first")
	o.Switch(&r.Fold, "fold", "with --all, list once the solutions that differ only in a spare 1 or 0 (default: in text, not in JSON)")
	r.Add.Declare(o)
}

func (r *Solve) Admit() (Cost, error) {
	tiles, rules := len(r.Puzzle.Tiles), r.Puzzle.Rules
	if !r.All && !r.Add.Solutions {
		cost := costOfSearch(plainSize(tiles, rules))
		if r.Add.Difficulty { // which lists the solutions of a small hand
			cost = max(cost, Medium)
		}
		return cost, nil
	}
	// A listing is held in memory, and one more tile makes it over ten times as
	// long. So can a 0, as a tile or along the way: anything may be multiplied by it.
	var maxListed int64 = 7
	switch {
	case rules.With != 0:
		maxListed = 4
	case rules.Values != numbers.Positive:
		maxListed = 6
	}
	return costOfSearches(plainSize(tiles, rules), true), tooMany("tiles", int64(tiles), message.New("tiles in a list of all solutions"), maxListed)
}

// Answer implements [Request]. If the search is cut short, it says "proven":false.
func (r *Solve) Answer(ctx context.Context, w io.Writer) error {
	answer, err := r.Run(ctx)
	if answer == nil {
		return err
	}
	return WriteJSON(w, answer)
}

// Run solves the puzzle. That there is no solution is an answer, not an error.
// If ctx ends first, the answer is the best so far and comes with ctx's error.
// With any other error there is no answer.
func (r *Solve) Run(ctx context.Context) (*SolveAnswer, error) {
	solutions, err := r.solutions(ctx)
	if errors.Is(err, numbers.ErrNoSolution) {
		err = nil
	}
	if err != nil && !errors.Is(err, ctx.Err()) {
		return nil, err
	}
	answer := &SolveAnswer{Proven: err == nil, Solutions: []Solution{}, Notes: r.slips()}
	answer.Target, answer.Tiles = fractions(r.Puzzle)
	var best numbers.Solution
	if len(solutions) > 0 {
		best = solutions[0]
		answer.Distance = new(Distance(r.Puzzle, best))
	}
	if answer.Proven {
		if err := r.add(ctx, answer, best); err != nil {
			return nil, err
		}
	}
	if r.All && r.Fold {
		for _, group := range numbers.Fold(solutions) {
			first := newSolution(group[0])
			first.Folded = len(group) - 1
			answer.Solutions = append(answer.Solutions, first)
		}
		return answer, err
	}
	answer.Solutions = slices.Grow(answer.Solutions, len(solutions))
	for _, s := range solutions {
		answer.Solutions = append(answer.Solutions, newSolution(s))
	}
	return answer, err
}

// add fills in what --add asks for. Steps are there anyway.
func (r *Solve) add(ctx context.Context, answer *SolveAnswer, best numbers.Solution) error {
	added, err := r.Add.Of(ctx, r.Puzzle, best)
	if r.Add.Solutions {
		answer.Distinct = &added.Solutions
	}
	if r.Add.Difficulty {
		answer.Difficulty = &added.Difficulty
	}
	return err
}

// Best solves any puzzle as this one is to be solved.
func (r *Solve) Best(ctx context.Context, p numbers.Puzzle) (numbers.Solution, error) {
	if r.Exact {
		return numbers.SolveExact(ctx, p)
	}
	return numbers.Solve(ctx, p)
}

func (r *Solve) solutions(ctx context.Context) ([]numbers.Solution, error) {
	switch {
	case r.All && r.Exact:
		return numbers.AllExact(ctx, r.Puzzle)
	case r.All:
		return numbers.All(ctx, r.Puzzle)
	}
	best, err := r.Best(ctx, r.Puzzle)
	if best.TilesUsed() == 0 {
		return nil, err
	}
	return []numbers.Solution{best}, err
}
