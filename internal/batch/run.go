package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/reckon/reckon/internal/batch/duplicates"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/progress"
	"github.com/reckon/reckon/internal/service"
	"github.com/reckon/reckon/internal/service/puzzlerow"
	"github.com/reckon/reckon/internal/table"
	"github.com/reckon/reckon/internal/table/jsonl"
)

// A Job is what solve or check does to each row of a file.
type Job struct {
	game     *game.Game
	needs    [][]string // columns beside those of the puzzle
	adds     []table.Column
	outcomes []string      // what the summary counts
	passAt   []int         // the k of each pass@k, where a pass is outcome 0
	unread   *unreadSample // nil except in check, where the last of the outcomes is "unreadable"
	// answer fills in a cell for each of adds, and the row's outcome.
	answer func(context.Context, *puzzleRow, *table.Cells) error
}

// A puzzleRow is a row whose puzzle has been read from some of its columns.
type puzzleRow struct {
	*table.Row
	columns *puzzlerow.Columns
	puzzle  game.Puzzle
	outcome rowOutcome
	judged  service.Judged // room for check to work in
}

// puzzleRows saves several allocations for each row.
var puzzleRows = sync.Pool{New: func() any { return new(puzzleRow) }}

// A rowOutcome is what the summary needs of a good row.
type rowOutcome struct {
	counts [len(verdicts)]int32 // how many output rows had each of the job's outcomes
	puzzle duplicates.Key
	unread []unreadAnswer
}

// A fileError is found in a row, but spoils the whole file, and so stops the run.
type fileError struct{ error }

// Run does the file's job, and writes each row with the columns that it adds.
func (f *File) Run(ctx context.Context, w io.Writer, format table.Format) (*Summary, error) {
	sum := &Summary{names: f.job.outcomes, counts: make([]int64, len(f.job.outcomes)), passAt: f.job.passAt, samples: samples{}}
	hasher, puzzles := duplicates.NewHasher(), new(duplicates.Counter)
	defer puzzles.Close()
	running, stop := context.WithCancelCause(progress.With(ctx, nil))
	defer stop(nil)
	err := table.Extend(running, f.rows, w, format, table.Extension[rowOutcome]{
		Columns: f.job.adds,
		Answer: func(ctx context.Context, row *table.Row, cells *table.Cells) (rowOutcome, error) {
			r := puzzleRows.Get().(*puzzleRow)
			defer puzzleRows.Put(r)
			if err := f.columns.Read(row, &r.puzzle); err != nil {
				return rowOutcome{}, err
			}
			r.Row, r.columns, r.outcome = row, f.columns, rowOutcome{puzzle: hasher.Puzzle(&r.puzzle)}
			err := f.job.answer(ctx, r, cells)
			if _, spoils := err.(fileError); spoils {
				stop(err)
			}
			return r.outcome, err
		},
		Tally: func(outcome rowOutcome, bad *table.RowError) {
			if bad != nil && errors.Is(bad, game.ErrGaveUp) {
				sum.rows, sum.Undecided = sum.rows+1, sum.Undecided+1
				return
			} else if bad != nil {
				sum.rows, sum.bad, sum.FirstBad = sum.rows+1, sum.bad+1, cmp.Or(sum.FirstBad, bad)
				return
			}
			if outcome.unread != nil {
				f.job.unread.add(outcome.unread)
			}
			var rows int64
			for i := range sum.counts {
				rows, sum.counts[i] = rows+int64(outcome.counts[i]), sum.counts[i]+int64(outcome.counts[i])
			}
			if sum.rows += rows; sum.passAt == nil {
				puzzles.Add(outcome.puzzle)
			} else { // a puzzle that comes again is one more sample
				sum.samples.add(outcome.puzzle, int(rows), int(outcome.counts[0]))
			}
		},
	})
	if spoiled, ok := context.Cause(running).(fileError); ok {
		return nil, spoiled.error
	} else if err != nil {
		return nil, hintAtColumns(err)
	}
	sum.repeats, sum.repeatsErr = puzzles.Repeats()
	if f.job.unread != nil && 2*sum.counts[len(sum.counts)-1] > sum.rows {
		sum.hint = f.job.unread.hint(ctx)
	}
	return sum, nil
}

// A Summary counts the rows of a file.
type Summary struct {
	FirstBad           *table.RowError // nil if all rows are good
	Undecided          int64           // rows that the search gave up on
	rows, bad, repeats int64
	repeatsErr         error
	names              []string
	counts             []int64
	passAt             []int
	samples            samples
	hint               message.Message
}

// Line returns "3 rows: 2 solvable, 1 unsolvable; 0 duplicates; 0 bad", or the
// same in JSON. In words, a hint has a line of its own.
func (s *Summary) Line(asJSON bool) string {
	var words, members []string
	for i, name := range s.names {
		words = append(words, fmt.Sprint(s.counts[i], " ", name))
		members = append(members, fmt.Sprintf("%q:%d", name, s.counts[i]))
	}
	if s.Undecided > 0 {
		words, members = append(words, fmt.Sprint(s.Undecided, " undecided")), append(members, fmt.Sprint(`"undecided":`, s.Undecided))
	}
	inWords, inJSON := countOf(s.repeats, "duplicate"), fmt.Sprint(s.repeats)
	if s.repeatsErr != nil {
		inWords, inJSON = fmt.Sprintf("duplicates not counted (%v)", s.repeatsErr), "null"
	}
	passWords, passJSON := s.samples.passAt(s.passAt)
	var hintWords, hintJSON string
	if !s.hint.IsZero() {
		hintWords, hintJSON = "\nhint: "+s.hint.String(), string(jsonl.AppendString([]byte(`,"hint":`), s.hint.String()))
	}
	if asJSON {
		return fmt.Sprintf(`{"rows":%d,%s,"duplicates":%s,"bad":%d%s}`, s.rows, strings.Join(members, ","), inJSON, s.bad, passJSON+hintJSON)
	}
	return fmt.Sprintf("%s: %s; %s; %d bad%s", countOf(s.rows, "row"), strings.Join(words, ", "), inWords, s.bad, passWords+hintWords)
}

func countOf(n int64, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}
