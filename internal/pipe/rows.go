package pipe

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"iter"
	"runtime"
	"slices"
	"strconv"

	"github.com/reckon/reckon/internal/batch"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/parallel"
	"github.com/reckon/reckon/internal/service"
	"github.com/reckon/reckon/internal/table/jsonl"
	"github.com/reckon/reckon/numbers"
)

// rows is a solve or a check of many puzzles, with a line of answer for each.
//
// The parts of a chunk are the number of its first row; the puzzles in JSON; and the
// answers to check, which travel apart since quoting them would double the time.
type rows struct {
	service.Request
	chunks       request
	onlyVerdicts bool // a line is just the verdict, which is all that a reward needs
}

func (r *rows) Answer(ctx context.Context, w io.Writer) error {
	var game numbers.Game
	switch all := r.Request.(type) {
	case *service.Solve:
		game = all.Game
	case *service.Check:
		game = all.Game
	default:
		return fault.Invalid("", "only solve and check take a batch")
	}
	find, err := batch.PuzzleFinder(game)
	if err != nil {
		return err
	}
	type result struct {
		first int
		lines bytes.Buffer
		err   error
	}
	results := make([]result, cap(r.chunks)-1)
	err = parallel.Tasks(ctx, runtime.GOMAXPROCS(0), len(results), func(_, task int) {
		if parts, ok := <-r.chunks; ok {
			done := &results[task]
			done.first, _ = strconv.Atoi(parts[0])
			done.err = r.answerChunk(ctx, find, done.first, parts[1], parts[2:], &done.lines)
		}
	})
	slices.SortFunc(results, func(x, y result) int { return x.first - y.first })
	for i := 0; i < len(results) && err == nil; i++ {
		_, err = results[i].lines.WriteTo(w)
		err = cmp.Or(results[i].err, err)
	}
	return err
}

func (r *rows) answerChunk(ctx context.Context, find func(*jsonl.Row) (numbers.Puzzle, error), first int, puzzles string, answers []string, w *bytes.Buffer) error {
	if !jsonl.Valid(puzzles) {
		return errNotRequest
	}
	i := 0
	for row, err := range rowsIn(jsonl.Value(puzzles)) {
		if err != nil {
			return fault.Malformed("", "puzzle %d is %v", first+i, err)
		}
		puzzle, err := find(row)
		if err == nil {
			err = r.answerRow(ctx, puzzle, answers[min(i, len(answers)):], w)
		}
		if err != nil {
			return fault.Reword(err, "puzzle %d: %v", first+i, err)
		}
		i++
	}
	return nil
}

// rowsIn takes a list of rows as a file has them, or of their text. Or it takes an
// object of columns of one length, for which Python need make no dict a row.
func rowsIn(puzzles jsonl.Value) iter.Seq2[*jsonl.Row, error] {
	return func(yield func(*jsonl.Row, error) bool) {
		var row jsonl.Row
		if !puzzles.IsObject() {
			for value := range puzzles.Elements() {
				if !yield(&row, row.Set(string(value.Parsed()))) {
					break
				}
			}
			return
		}
		row.Set(string(puzzles))
		var columns [][]jsonl.Value
		for _, member := range row.Members {
			columns = append(columns, slices.Collect(member.Value.Elements()))
		}
		for i := 0; columns != nil; i++ {
			for c, column := range columns {
				if i == len(column) {
					return
				}
				row.Members[c].Value = column[i]
			}
			if !yield(&row, nil) {
				return
			}
		}
	}
}

// answerRow takes the answers from the row's own on.
func (r *rows) answerRow(ctx context.Context, p numbers.Puzzle, answers []string, w *bytes.Buffer) error {
	all, isCheck := r.Request.(*service.Check)
	switch {
	case !isCheck:
		one := *r.Request.(*service.Solve)
		one.Puzzle = p
		return one.Answer(ctx, w)
	case len(answers) == 0:
		return errNotRequest
	case r.onlyVerdicts:
		j, _, err := all.Judge(ctx, p, answers[0])
		w.WriteString(`"` + string(j.Verdict) + "\"\n")
		return err
	}
	one := *all
	one.Puzzle, one.Text = p, answers[0]
	return one.Answer(ctx, w)
}
