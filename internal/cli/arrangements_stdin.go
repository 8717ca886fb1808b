package cli

import (
	"bufio"
	"context"
	"io"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/service"
	"github.com/reckon/reckon/internal/table"
	"github.com/reckon/reckon/internal/table/text"
)

// answerLines answers each line of stdin before it reads the next, so that another program
// can keep it running and ask one question at a time.
func (a *app) answerLines(ctx context.Context, r service.LineRequest) error {
	if _, err := a.inputs(false, "-"); err != nil {
		return err
	}
	input, err := text.Decode(stoppableReader{ctx, a.stdin}, "")
	if err != nil {
		return table.Blame("-", err)
	}
	ctx = a.showProgress(ctx, "working")
	return a.write(ctx, func(w *bufio.Writer) error {
		return eachQuestion(input, r.Continues, func(question string) error {
			if err := r.ReadLine(strings.Trim(question, "\r\n")); err != nil {
				return err
			}
			return a.printer(r)(ctx, flushingWriter{w})
		})
	})
}

// eachQuestion calls answer with each line that is not blank, or with the whole input if its first
// line continues. Input with only blank lines is one question, as an arrangement may be empty.
func eachQuestion(input *bufio.Reader, continues func(firstLine string) bool, answer func(string) error) error {
	answered := false
	for number := 1; ; number++ {
		line, err := input.ReadString('\n')
		switch {
		case err != nil && err != io.EOF:
			return table.Blame("-", err)
		case line == "" && number == 1:
			return fault.Missing("", "the input is empty")
		case strings.TrimSpace(line) == "":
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
