package batch

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/reckon/reckon/internal/service"
	"github.com/reckon/reckon/internal/table"
	"github.com/reckon/reckon/numbers"
)

// Solve is the job of solve --input.
func Solve(r *service.Solve) Job {
	add := r.Add
	const solvable, unsolvable = 0, 1
	return Job{
		game: r.Game,
		adds: append([]table.Column{
			{Name: "value", Type: table.Int, OrText: r.Game.Rules.Values == numbers.Rational},
			{Name: "distance", Type: table.Int}, {Name: "expression"}, {Name: "tiles_used", Type: table.Int},
		}, addedColumns(add)...),
		outcomes: []string{solvable: "solvable", unsolvable: "unsolvable"},
		answer: func(ctx context.Context, puzzle numbers.Puzzle, _ *table.Row, cells *table.Cells) (tally, error) {
			best, err := r.Best(ctx, puzzle)
			if err != nil && !errors.Is(err, numbers.ErrNoSolution) {
				return tally{}, err
			}
			found, distance := err == nil, service.Distance(puzzle, best)
			added, err := add.Of(ctx, puzzle, best)
			if err != nil {
				return tally{}, err
			}
			if found {
				fillFraction(cells, best.Result())
				cells.Int(distance)
			} else {
				cells.Null()
				cells.Null()
			}
			fillSolution(cells, best)
			fillAdded(cells, add, best, added)
			if !found || distance != 0 {
				return once(unsolvable), nil
			}
			return once(solvable), nil
		},
	}
}

func fillFraction(cells *table.Cells, f numbers.Fraction) {
	if f.Den == 1 {
		cells.Int(f.Num)
	} else {
		cells.String(f.String())
	}
}

// fillSolution fills expression and tiles_used.
func fillSolution(cells *table.Cells, s numbers.Solution) {
	if s.TilesUsed() == 0 {
		cells.Null()
		cells.Null()
		return
	}
	cells.String(s.String())
	cells.Int(int64(s.TilesUsed()))
}

func addedColumns(add service.Additions) (columns []table.Column) {
	if add.Difficulty {
		columns = append(columns, table.Column{Name: "difficulty", Type: table.Float})
	}
	if add.Steps {
		columns = append(columns, table.Column{Name: "steps", Type: table.Nested, Like: `[""]`})
	}
	if add.Solutions {
		columns = append(columns, table.Column{Name: "solutions", Type: table.Int})
	}
	return columns
}

func fillAdded(cells *table.Cells, add service.Additions, best numbers.Solution, added service.Added) {
	if add.Difficulty && added.Difficulty == nil {
		cells.Null()
	} else if add.Difficulty {
		cells.Float(*added.Difficulty)
	}
	if add.Steps {
		steps, _ := json.Marshal(best.Steps())
		cells.JSON(steps)
	}
	if add.Solutions {
		cells.Int(int64(added.Solutions))
	}
}
