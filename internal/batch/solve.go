package batch

import (
	"cmp"
	"context"
	"fmt"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/service"
	"github.com/reckon/reckon/internal/table"
)

// Solve is the job of solve --input.
func Solve(r *service.Solve) Job {
	const solvable, unsolvable = 0, 1
	fields := r.Columns()
	columns := columnsOf(fields)
	columns[0].OrText = r.Game.Rules.Domain == expr.Rational // the value may then be a fraction
	return Job{
		game:     &r.Game,
		adds:     columns,
		outcomes: []string{solvable: "solvable", unsolvable: "unsolvable"},
		answer: func(ctx context.Context, row *puzzleRow, cells *table.Cells) error {
			// A time limit is for the whole file, so each row gets a fixed amount of work and cannot use it all up.
			row.puzzle.MaxWork = cmp.Or(r.Puzzle.MaxWork, game.UsualWork)
			solved, err := r.Row(ctx, row.puzzle)
			if err == game.ErrGaveUp && solved != nil && solved.Best() != nil {
				// The columns would pass this result off as the nearest, so it goes into the error.
				return fmt.Errorf("%w; the nearest so far is %v = %v", err, solved.Best().Value, solved.Best().Node)
			} else if err != nil {
				return err
			}
			if fill(cells, fields, solved); solved.Made() {
				row.outcome.counts[solvable]++
			} else {
				row.outcome.counts[unsolvable]++
			}
			return nil
		},
	}
}
