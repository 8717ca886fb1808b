package batch

import (
	"context"
	"slices"

	"github.com/reckon/reckon/internal/service"
	"github.com/reckon/reckon/internal/service/typed"
	"github.com/reckon/reckon/internal/table"
	"github.com/reckon/reckon/numbers"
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
var verdicts = [...]numbers.Verdict{numbers.Correct, numbers.WrongValue, numbers.IllegalStep, numbers.WrongTiles, numbers.Unreadable}

// Check is the job of check --input.
func Check(r *service.Check, replies Replies) Job {
	c := checker{r, pathsOr(replies.column, "answer", "expression")}
	job := Job{game: r.Game, needs: [][]string{c.paths}, passAt: replies.passAt, answer: c.answerOne}
	if replies.samples {
		job.adds, job.answer = []table.Column{{Name: "sample", Type: table.Int}}, c.answerSamples
	}
	job.adds = append(job.adds, table.Column{Name: "verdict"}, table.Column{Name: "value"}, table.Column{Name: "reason"})
	for _, name := range r.Add {
		column := table.Column{Name: name}
		switch name {
		case service.AddPoints:
			column.Type = table.Int
		case service.AddSteps:
			column.Type, column.Like = table.Nested, service.StepsLike
		}
		job.adds = append(job.adds, column)
	}
	for _, verdict := range verdicts {
		job.outcomes = append(job.outcomes, string(verdict))
	}
	return job
}

type checker struct {
	*service.Check
	paths []string // of the answer
}

// A marked is an answer that has been judged.
type marked struct {
	numbers.Judgement
	steps service.JudgedSteps
}

func (m *marked) outcome() int { return slices.Index(verdicts[:], m.Verdict) }

func (c checker) answerOne(ctx context.Context, puzzle numbers.Puzzle, row *table.Row, cells *table.Cells) (tally, error) {
	answer := row.Find(c.paths...)
	if answer == "" {
		return tally{}, noColumn("answer", c.paths)
	}
	var m marked
	if err := c.mark(ctx, &m, &puzzle, answer); err != nil {
		return tally{}, err
	}
	c.fill(cells, &m)
	return once(m.outcome()), nil
}

func (c checker) answerSamples(ctx context.Context, puzzle numbers.Puzzle, row *table.Row, cells *table.Cells) (counts tally, err error) {
	list := row.Find(c.paths...)
	if list == "" {
		return counts, noColumn("answer", c.paths)
	}
	samples, err := samplesIn(list)
	if err != nil {
		return counts, err
	}
	marks := make([]marked, len(samples))
	for i, sample := range samples {
		if err := c.mark(ctx, &marks[i], &puzzle, sample); err != nil {
			return counts, err
		}
		counts[marks[i].outcome()]++
	}
	cells.Spread(list, samples, func(i int) {
		cells.Int(int64(i))
		c.fill(cells, &marks[i])
	})
	return counts, nil
}

func (c checker) mark(ctx context.Context, m *marked, puzzle *numbers.Puzzle, answer table.Value) error {
	text, err := answerText(answer, c.Checker.Extract || c.Checker.After != "" || c.Checker.Fallback != nil)
	if err == nil {
		m.Judgement, m.steps, err = c.Judge(ctx, *puzzle, text)
	}
	return err
}

func (c checker) fill(cells *table.Cells, m *marked) {
	textOrNull := func(text string) {
		if text == "" {
			cells.Null()
		} else {
			cells.String(text)
		}
	}
	cells.String(string(m.Verdict))
	textOrNull(m.Value)
	cells.String(m.Reason)
	for _, name := range c.Add {
		switch name {
		case service.AddCode:
			cells.String(m.Code)
		case service.AddFoundIn:
			textOrNull(string(m.FoundIn))
		case service.AddSteps:
			steps, _ := m.steps.MarshalJSON()
			cells.JSON(steps)
		case service.AddPoints:
			if points, scored := c.Game.Points(m.Judgement); scored {
				cells.Int(int64(points))
			} else {
				cells.Null()
			}
		}
	}
}
