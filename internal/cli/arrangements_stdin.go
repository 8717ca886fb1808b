package cli

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"math/bits"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/service"
	"github.com/reckon/reckon/internal/service/typed"
	"github.com/reckon/reckon/internal/table"
	"github.com/reckon/reckon/internal/table/text"
)

// answerLines answers each line of stdin before it reads the next, so that another program can keep it
// running and ask one question at a time. If separate is set, the lines are never parts of one question.
func (a *app) answerLines(ctx context.Context, r service.LineRequest, separate bool) error {
	if _, err := a.inputs(false, "-"); err != nil {
		return err
	}
	input, err := text.Decode(stoppableReader{ctx, a.stdin}, "")
	if err != nil {
		return table.Blame("-", err)
	}
	ctx = a.showProgress(ctx, "working")
	return a.write(ctx, func(w *bufio.Writer) error {
		joined := joinedLines{request: r, separate: separate}
		continues := func(firstLine string) bool { return !separate && r.Continues(firstLine) }
		err := eachQuestion(input, r.IsBlank, continues, func(question string) error {
			joined.add(ctx, question)
			if err := r.ReadLine(strings.Trim(question, "\r\n")); err != nil {
				return err
			}
			return a.printer(r)(ctx, flushingWriter{w})
		})
		if err == nil && joined.couldBeOne(ctx) {
			return fault.Hint(fault.Invalid("labels", "the %d lines could also be one arrangement", joined.count),
				"put one arrangement on one line, or add --lines if each line is an arrangement")
		}
		return cmp.Or(err, ctx.Err())
	})
}

// joinedLines finds input that has two meanings: the lines "1 2" and "3 4" are two combinations of
// five labels, but they could also be one that was wrapped.
type joinedLines struct {
	request  service.LineRequest
	separate bool // whether the lines are known not to be one arrangement
	text     strings.Builder
	count    int
}

// add keeps a line. No later line can mend lines that fail to be one arrangement, so it looks for
// that each time their number has doubled, and then keeps no more.
func (j *joinedLines) add(ctx context.Context, line string) {
	if j.separate {
		return
	}
	// With repetition any lines can be joined, so there a listing is known by its shape.
	if rank, ok := j.request.(*service.Rank); ok && rank.Repeat && j.count == 1 {
		width := len(typed.Words(line))
		j.separate = width > 1 && width == len(typed.Words(j.text.String()))
	}
	j.text.WriteString(line)
	if j.count++; j.count > 1 && bits.OnesCount(uint(j.count)) == 1 {
		j.separate = !j.couldBeOne(ctx)
	}
}

func (j *joinedLines) couldBeOne(ctx context.Context) bool {
	return !j.separate && j.count > 1 &&
		j.request.ReadLine(strings.Trim(j.text.String(), "\r\n")) == nil && j.request.Text(ctx, io.Discard) == nil
}

// eachQuestion calls answer with each line that is not blank, or with the whole input if its first
// line continues. Input with only blank lines is one question, as an arrangement may be empty.
func eachQuestion(input *bufio.Reader, isBlank, continues func(line string) bool, answer func(string) error) error {
	answered := false
	for number := 1; ; number++ {
		line, err := input.ReadString('\n')
		switch {
		case err != nil && err != io.EOF:
			return table.Blame("-", err)
		case line == "" && number == 1:
			return fault.Missing("", "the input is empty")
		case isBlank(line):
		case !answered && err == nil && continues(line):
			rest, err := io.ReadAll(input)
			if err != nil {
				return table.Blame("-", err)
			}
			return answer(line + string(rest))
		default:
			if err := answer(line); err != nil {
				return fault.Reword(err, "line %d: %v", number, err)
			}
			answered = true
		}
		if err == io.EOF && answered {
			return nil
		} else if err == io.EOF {
			return answer(line)
		}
	}
}

// A stoppableReader stops waiting for input when its context ends.
type stoppableReader struct {
	ctx  context.Context
	from io.Reader
}

func (r stoppableReader) Read(p []byte) (int, error) {
	return unlessBlocked(r.ctx, func() (int, error) { return r.from.Read(p) })
}
