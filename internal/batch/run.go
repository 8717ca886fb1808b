package batch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/reckon/reckon/internal/batch/duplicates"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/progress"
	"github.com/reckon/reckon/internal/table"
)

// A Job is what solve or check does to each row of a file.
type Job struct {
	game     *game.Game
	needs    [][]string // columns beside those of the puzzle
	adds     []table.Column
	outcomes []string // what the summary counts
	passAt   []int    // the k of each pass@k, where a pass is outcome 0
	// answer fills in a cell for each of adds.
	answer func(context.Context, game.Puzzle, *table.Row, *table.Cells) (tally, error)
}

// A tally counts the rows that one row of input gave, by their index in outcomes.
type tally [5]int32

func once(outcome int) (t tally) {
	t[outcome] = 1
	return t
}

// A rowOutcome is what the summary needs of a good row.
type rowOutcome struct {
	tally
	puzzle duplicates.Key
}

// Run does the file's job, and writes each row with the columns that it adds.
func (f *File) Run(ctx context.Context, w io.Writer, format table.Format) (*Summary, error) {
	sum := &Summary{names: f.job.outcomes, counts: make([]int64, len(f.job.outcomes)), passAt: f.job.passAt, samples: samples{}}
	hasher, puzzles := duplicates.NewHasher(), new(duplicates.Counter)
	defer puzzles.Close()
	err := table.Extend(progress.With(ctx, nil), f.rows, w, format, table.Extension[rowOutcome]{
		Columns: f.job.adds,
		Answer: func(ctx context.Context, row *table.Row, cells *table.Cells) (rowOutcome, error) {
			puzzle, err := f.columns.Puzzle(row)
			if err != nil {
				return rowOutcome{}, err
			}
			counts, err := f.job.answer(ctx, puzzle, row, cells)
			return rowOutcome{counts, hasher.Puzzle(&puzzle)}, err
		},
		Tally: func(outcome rowOutcome, bad *table.RowError) {
			if bad != nil {
				sum.rows, sum.bad, sum.FirstBad = sum.rows+1, sum.bad+1, cmp.Or(sum.FirstBad, bad)
				return
			}
			var rows int64
			for i := range sum.counts {
				rows, sum.counts[i] = rows+int64(outcome.tally[i]), sum.counts[i]+int64(outcome.tally[i])
			}
			if sum.rows += rows; sum.passAt == nil {
				puzzles.Add(outcome.puzzle)
			} else { // a puzzle that comes again is one more sample
				sum.samples.add(outcome.puzzle, int(rows), int(outcome.tally[0]))
			}
		},
	})
	if err == nil {
		sum.repeats, sum.repeatsErr = puzzles.Repeats()
	}
	return sum, hintAtColumns(err)
}

// A Summary counts the rows of a file.
type Summary struct {
	FirstBad           *table.RowError // nil if all rows are good
	rows, bad, repeats int64
	repeatsErr         error
	names              []string
	counts             []int64
	passAt             []int
	samples            samples
}

// Line returns "3 rows: 2 solvable, 1 unsolvable; 0 duplicates; 0 bad", or the
// same in JSON.
func (s *Summary) Line(asJSON bool) string {
	var words, members []string
	for i, name := range s.names {
		words = append(words, fmt.Sprint(s.counts[i], " ", name))
		members = append(members, fmt.Sprintf("%q:%d", name, s.counts[i]))
	}
	inWords, inJSON := countOf(s.repeats, "duplicate"), fmt.Sprint(s.repeats)
	if s.repeatsErr != nil {
		inWords, inJSON = fmt.Sprintf("duplicates not counted (%v)", s.repeatsErr), "null"
	}
	passWords, passJSON := s.samples.passAt(s.passAt)
	if asJSON {
		return fmt.Sprintf(`{"rows":%d,%s,"duplicates":%s,"bad":%d%s}`, s.rows, strings.Join(members, ","), inJSON, s.bad, passJSON)
	}
	return fmt.Sprintf("%s: %s; %s; %d bad%s", countOf(s.rows, "row"), strings.Join(words, ", "), inWords, s.bad, passWords)
}

func countOf(n int64, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}
