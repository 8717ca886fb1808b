package batch

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/game/check"
	"github.com/reckon/reckon/internal/record"
	"github.com/reckon/reckon/internal/reply"
	"github.com/reckon/reckon/internal/service"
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
	o.Text(&r.column, "answer-column", "find the answer in column `NAME` (default: answer or expression, if no other column could be meant)")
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

// Check is the job of check --input.
func Check(r *service.Check, replies Replies) Job {
	c := &checker{r, answerColumn{named: strings.TrimSpace(replies.column)}, r.Columns(), unreadSample{checker: r.Checker}}
	job := Job{
		game: &r.Game, needs: [][]string{c.column.paths()}, adds: columnsOf(c.fields),
		passAt: replies.passAt, unread: &c.unread, answer: c.answerOne,
	}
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
	column answerColumn
	fields record.Fields[service.Judged]
	unread unreadSample
}

func (c *checker) answerOne(ctx context.Context, row *puzzleRow, cells *table.Cells) error {
	answer, err := c.column.find(row.Row, row.columns)
	if err != nil {
		return err
	}
	if err = c.judge(ctx, row, answer, &row.judged); err == nil {
		fill(cells, c.fields, &row.judged)
	}
	return err
}

func (c *checker) answerSamples(ctx context.Context, row *puzzleRow, cells *table.Cells) error {
	list, err := c.column.find(row.Row, row.columns)
	if err != nil {
		return err
	}
	samples, err := reply.Samples(list)
	if err != nil {
		return err
	}
	judged := make([]service.Judged, len(samples))
	for i, sample := range samples {
		if err := c.judge(ctx, row, sample, &judged[i]); err != nil {
			return err
		}
	}
	cells.Spread(list, samples, func(i int) {
		cells.Append(func(text []byte) []byte { return strconv.AppendInt(text, int64(i), 10) })
		fill(cells, c.fields, &judged[i])
	})
	return nil
}

// judge judges one answer, and counts it in the outcome of its row.
func (c *checker) judge(ctx context.Context, row *puzzleRow, answer table.Value, judged *service.Judged) error {
	text, err := reply.Text(answer, c.Checker.TakesReply())
	if err == nil {
		err = c.Row(ctx, &row.puzzle, text, judged)
	}
	if err != nil {
		return err
	}
	if row.outcome.counts[slices.Index(verdicts[:], judged.Verdict)]++; judged.Verdict == check.Unreadable {
		row.outcome.unread = c.unread.offer(row.outcome.unread, row.puzzle, text)
	}
	return nil
}
