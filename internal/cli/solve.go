package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/reckon/reckon/internal/batch"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/solve"
	"github.com/reckon/reckon/internal/service"
)

func (a *app) solveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve TARGET TILE...",
		Short: "Find the best way to a target (the word solve may be left out)",
		Long: `Find the best way to make TARGET from the tiles: the nearest, then the one with
the fewest tiles, then the easiest for a person.

With --input, every row of a file is written out again with its value, distance,
expression and tiles_used.

` + fileHelp + `

Of 13 to 100 tiles, any way to the target will do. If none is found in about ten
seconds, or by --timeout if that is given, the nearest so far is printed.

Limits: 100 tiles, but 12 for a full search, which may need --timeout; 10 with
--in-order; 6 with --with, but 5 if values are rational and it has three of root,
factorial, decimal and recurring; tiles, target and result below 2^53;
(|target| + distance + 1) × the product of (tile + 1) below 2^126; listings of
some millions of solutions; 64 MB a row.`,
		Example: `  reckon 952 100 75 50 25 6 3
  reckon solve 24 3 3 8 8 --game 24
  reckon solve 765 1,3,7,10,25,50 --all
  reckon solve 73 4 4 4 4 --game fours
  reckon solve 100 1 2 3 4 5 6 7 8 9 --in-order --use-all --with concat
  reckon solve --values rational --json -- -5 3 8
  reckon solve --input puzzles.csv --output solved.parquet`,
	}
	var r service.Solve
	var input puzzleFiles
	var classic bool
	o := addFlags(cmd.Flags(), r.Declare, func(o *service.Options) {
		input.declare(o, "input", inputHelp, func() { a.declareBOM(o) })
		o.Switch(&classic, "classic", "list every expression tree, in the format of the well-known Python solver")
		o.Exclusive("input", "all", "classic")
		o.Excludes("classic", "exact", "add")
	})
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		if err := a.readPuzzle(o, args); err != nil {
			return err
		}
		if !o.Given("fold") {
			r.Fold = !a.json
		}
		ctx = a.showProgress(ctx, "solving")
		p := r.Puzzle
		switch tiles, whole := game.Integers(p.Tiles); {
		case input.names != nil:
			return a.runFile(ctx, &input, batch.Solve(&r))
		case r.Game.Name == "24" && len(tiles) == 3 && whole && p.Target.Den == 1 && p.Target.Num != 24:
			return fault.Hint(fault.Ambiguous("target", "this asks for %v from three tiles, but the game is 24", p.Target),
				"the target comes first: 24 %v %s", p.Target, service.Spaced(tiles))
		case classic && a.json:
			return fault.Conflict("classic", "--classic does not go with --json")
		case classic:
			return a.write(ctx, func(w *bufio.Writer) error { return solve.WriteClassic(ctx, w, p) })
		}
		return a.solve(ctx, &r)
	})
	return cmd
}

func (a *app) solve(ctx context.Context, r *service.Solve) error {
	answer, cutShort := r.Run(ctx, r.Puzzle)
	if answer == nil {
		return cutShort
	}
	// An unfinished answer must not replace an existing file. The exception is the best solution so far
	// at --timeout or when the search gives up, since that is what the user asked for.
	if cutShort != nil && (r.All || errors.Is(cutShort, context.Canceled)) && a.outputStream() == nil && !isMissing(a.output) {
		return cutShort
	}
	a.noteSaid(answer.Notes)
	err := printRecord(context.WithoutCancel(ctx), a, done(answer), r.Keys(), func(w io.Writer, answer *service.Solved) { a.printSolve(w, answer, r) })
	if err = cmp.Or(err, cutShort); err == nil && answer.Best() == nil {
		return errNo
	}
	return err
}
