package cli

import (
	"bufio"
	"io"
	"strings"
	"testing"
)

// A turnTaker gives each line only after the one before has been answered.
type turnTaker struct {
	t              *testing.T
	lines          []string
	given, answers int
}

func (r *turnTaker) Read(p []byte) (int, error) {
	if r.answers != r.given {
		r.t.Errorf("more is read after %d lines and %d answers", r.given, r.answers)
	}
	if r.given == len(r.lines) {
		return 0, io.EOF
	}
	r.given++
	return copy(p, r.lines[r.given-1]), nil
}

func TestEachLineIsAnsweredBeforeTheNextIsRead(t *testing.T) {
	input := &turnTaker{t: t, lines: []string{"2 1\n", "3 1 2\r\n", "2 3 1\n"}}
	var asked strings.Builder
	isEmpty := func(line string) bool { return line == "" }
	err := eachQuestion(bufio.NewReader(input), isEmpty, isEmpty, func(question string) error {
		asked.WriteString(question)
		input.answers++
		return nil
	})
	if want := strings.Join(input.lines, ""); err != nil || asked.String() != want {
		t.Errorf("asked %q, want %q; error %v", &asked, want, err)
	}
}
