package batch

import (
	"context"
	"slices"
	"strconv"
	"sync"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/check"
	"github.com/reckon/reckon/internal/record"
	"github.com/reckon/reckon/internal/reply"
	"github.com/reckon/reckon/internal/service"
	"github.com/reckon/reckon/internal/service/puzzlerow"
	"github.com/reckon/reckon/internal/service/typed"
	"github.com/reckon/reckon/internal/table"
)

// Replies says where a file has its answers, and how to sum them up.
type Replies struct {
	column  string
	samples bool
	passAt  []int
}

// Declare declares the options that fill in r.
func (r *Replies) Declare(o *service.Options) {
	o.Text(&r.column, "answer-column", "find the answer in column `NAME` (default: answer or expression)")
	o.Switch(&r.samples, "samples", "the answer column is a list of replies: write a row for each")
	o.List("pass-at", "add pass@k to the summary, for each k in `LIST`, such as 1,8", service.CommaWords, func(words []string) error {
		if len(words) == 0 {
			words = []string{""}
		}
		for _, word := range words {
			k, err := service.AtLeast(1, typed.Int)(typed.Option("pass-at"), word)
			if err != nil {
				return err
			}
			if !slices.Contains(r.passAt, k) {
				r.passAt = append(r.passAt, k)
			}
		}
		return nil
	}).Repeated()
}

// verdicts are in the order of the summary.
var verdicts = [...]check.Verdict{check.Correct, check.WrongValue, check.IllegalStep, check.WrongTiles, check.Unreadable}

func outcomeOf(j *service.Judged) int { return slices.Index(verdicts[:], j.Verdict) }

// Check is the job of check --input.
func Check(r *service.Check, replies Replies) Job {
	c := &checker{r, puzzlerow.PathsOr(replies.column, "answer", "expression"), r.Columns()}
	job := Job{game: &r.Game, needs: [][]string{c.paths}, adds: columnsOf(c.fields), passAt: replies.passAt, answer: c.answerOne}
	if replies.samples {
		job.adds, job.answer = slices.Insert(job.adds, 0, table.Column{Name: "sample", Like: "0"}), c.answerSamples
	}
	for _, verdict := range verdicts {
		job.outcomes = append(job.outcomes, string(verdict))
	}
	return job
}

type checker struct {
	*service.Check
	paths  []string // of the answer
	fields record.Fields[service.Judged]
}

// judgements saves an allocation for each row.
var judgements = sync.Pool{New: func() any { return new(service.Judged) }}

func (c *checker) answerOne(ctx context.Context, puzzle game.Puzzle, row *table.Row, cells *table.Cells) (tally, error) {
	answer := row.Find(c.paths...)
	if answer == "" {
		return tally{}, puzzlerow.NoColumn("answer", c.paths)
	}
	judged := judgements.Get().(*service.Judged)
	defer judgements.Put(judged)
	if err := c.judge(ctx, &puzzle, answer, judged); err != nil {
		return tally{}, err
	}
	fill(cells, c.fields, judged)
	return once(outcomeOf(judged)), nil
}

func (c *checker) answerSamples(ctx context.Context, puzzle game.Puzzle, row *table.Row, cells *table.Cells) (counts tally, err error) {
	list := row.Find(c.paths...)
	if list == "" {
		return counts, puzzlerow.NoColumn("answer", c.paths)
	}
	samples, err := reply.Samples(list)
	if err != nil {
		return counts, err
	}
	judged := make([]service.Judged, len(samples))
	for i, sample := range samples {
		if err := c.judge(ctx, &puzzle, sample, &judged[i]); err != nil {
			return counts, err
		}
		counts[outcomeOf(&judged[i])]++
	}
	cells.Spread(list, samples, func(i int) {
		cells.Append(func(text []byte) []byte { return strconv.AppendInt(text, int64(i), 10) })
		fill(cells, c.fields, &judged[i])
	})
	return counts, nil
}

func (c *checker) judge(ctx context.Context, puzzle *game.Puzzle, answer table.Value, judged *service.Judged) error {
	text, err := reply.Text(answer, c.Checker.TakesReply())
	if err != nil {
		return err
	}
	return c.Row(ctx, puzzle, text, judged)
}
