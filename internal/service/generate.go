package service

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"iter"
	"slices"

	"github.com/reckon/reckon"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service/typed"
	"github.com/reckon/reckon/numbers"
)

// Generate asks for puzzles.
type Generate struct {
	numbers.GenerateOptions
	Game  numbers.Game
	Count int64
	Add   Additions
	Seed  string
}

// A Deal is a generated puzzle. If it is unsolvable, what would describe a solution is null.
type Deal struct {
	Nums       []int64   `json:"nums"`
	Target     int64     `json:"target"`
	Expression *string   `json:"expression"`
	TilesUsed  *int      `json:"tiles_used"`
	Difficulty *float64  `json:"difficulty"`
	Steps      *[]string `json:"steps,omitempty"`
	Solutions  *int      `json:"solutions,omitempty"`
}

func (r *Generate) newDeal(d numbers.Deal) Deal {
	deal := Deal{Nums: d.Tiles, Target: d.Target, Difficulty: AddedOf(d).Difficulty}
	if deal.Difficulty != nil {
		deal.Expression, deal.TilesUsed = new(d.Solution.String()), new(d.Solution.TilesUsed())
	}
	if r.Add.Steps {
		deal.Steps = new(d.Solution.Steps())
	}
	if r.Add.Solutions {
		deal.Solutions = &d.Solutions
	}
	return deal
}

func (r *Generate) Declare(o *Options) {
	r.Count = 1
	Value(o, &r.Count, "count", "deal `N` puzzles (default 1)", typed.Size)
	declareGame(o, &r.Game)
	declareTargetList(o, &r.Game, &r.Targets)
	declareSize(o, &r.Game)
	declarePool(o, &r.Game)
	Value(o, &r.Large, "large", "deal `L` large tiles, those above 10, in each hand (default: as they come)", Optional(typed.Int))
	Value(o, &r.MinTiles, "min-tiles", "keep only puzzles that have no solution with fewer than `K` tiles", AtLeast(0, typed.Int))
	o.Func("difficulty", "keep only puzzles of this `LEVEL`: easy, medium or hard", func(text string) error {
		return r.Level.UnmarshalText([]byte(cmp.Or(text, "any")))
	})
	Value(o, &r.Unsolvable, "unsolvable", "let `N` of the puzzles be proven to have no solution", typed.Size)
	o.List("disjoint", "share no `PART` with an excluded puzzle: hands, targets, or hands,targets", nil, func(lists []string) error {
		return setNamed(lists, map[string]*bool{"hands": &r.DisjointHands, "targets": &r.DisjointTargets}, func(name string) error {
			return fault.Hint(fault.Unknown("disjoint", "a puzzle has no part %s", fault.Quote(name)), "choose hands, targets, or hands,targets")
		})
	}).Repeated()
	r.Add.Declare(o)
	o.Seed(&r.Seed)
	var excluded json.RawMessage
	o.JSON(&excluded, "exclude")
	o.Then(func() error { return r.readExcluded(excluded) })
}

// readExcluded reads a list of rows, such as those of an earlier answer.
func (r *Generate) readExcluded(list json.RawMessage) error {
	if list == nil {
		return nil
	}
	var rows []struct {
		Nums, Numbers, Tiles []numbers.Fraction
		Target               *numbers.Fraction
	}
	const hint = `give a list of rows such as {"nums":[2,3,4],"target":24}`
	if json.Unmarshal(list, &rows) != nil {
		return fault.Hint(fault.Malformed("exclude", "exclude is not a list of puzzles"), hint)
	}
	var puzzles []numbers.Puzzle
	for i, row := range rows {
		if only := r.Game.Targets; row.Target == nil && only.Min == only.Max && len(r.Targets) < 2 {
			row.Target = &numbers.Fraction{Num: only.Min, Den: 1}
		}
		lists := [][]numbers.Fraction{row.Nums, row.Numbers, row.Tiles}
		found := slices.IndexFunc(lists, func(tiles []numbers.Fraction) bool { return len(tiles) > 0 })
		if found < 0 || row.Target == nil || slices.Contains(lists[found], numbers.Fraction{}) {
			return fault.Hint(fault.Missing("exclude", "row %d of exclude lacks its tiles or its target", i+1), hint)
		}
		puzzles = append(puzzles, numbers.NewPuzzle(*row.Target, lists[found], r.Game.Rules))
	}
	r.Exclude = slices.Values(puzzles)
	return nil
}

func (r *Generate) Admit() (Cost, error) {
	const usualPuzzles, maxPuzzles = 100, 1000
	return costOfSearches(plainSize(r.Game.MaxSize, r.Game.Rules), r.Count <= usualPuzzles && !r.Add.Solutions), tooMany("count", r.Count, message.New("puzzles"), maxPuzzles)
}

func (r *Generate) Streams() bool { return true }

func (r *Generate) Answer(ctx context.Context, w io.Writer) error {
	for d, err := range r.Run(ctx) {
		if err == nil {
			err = WriteJSON(w, r.newDeal(d))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Run deals the puzzles.
func (r *Generate) Run(ctx context.Context) iter.Seq2[numbers.Deal, error] {
	if (r.DisjointHands || r.DisjointTargets) && r.Exclude == nil {
		return func(yield func(numbers.Deal, error) bool) {
			yield(numbers.Deal{}, fault.Missing("exclude", "%s needs the puzzles of %s", message.Option("disjoint"), message.Option("exclude")))
		}
	}
	r.CountSolutions = r.Add.Solutions
	return numbers.Generate(ctx, r.Game, r.Count, reckon.Seed(r.Seed), &r.GenerateOptions)
}
