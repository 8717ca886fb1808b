package service

import (
	"context"
	"io"

	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/roster"
)

// DrawShow asks for the people as they are read.
type DrawShow struct{ DrawRules }

// A DrawShowAnswer is a list as read or, if it is refused, as far as it was read.
type DrawShowAnswer struct {
	People     []roster.Entry  `json:"people"`
	Columns    []roster.Column `json:"columns"`
	HeaderLine int64           `json:"header_line,omitempty"`
	Skipped    []Skipped       `json:"skipped"`
	Read       []message.Said  `json:"read"`
	Notes      []message.Said  `json:"notes,omitempty"`
	Refused    *Failure        `json:"refused,omitempty"`
}

// Skipped is a line that is not empty, and is neither the header nor a person.
type Skipped struct {
	Line   int64        `json:"line,omitempty"`
	Text   string       `json:"text"`
	Reason message.Said `json:"reason"`
}

// Run describes the roster. Its error is one that a draw would have.
func (r *DrawShow) Run() (DrawShowAnswer, error) {
	_, err := r.problem(r.Earlier)
	return r.describe(), err
}

func (r *DrawShow) describe() DrawShowAnswer {
	list, skipped := r.Roster, []Skipped{}
	for _, line := range list.Skipped {
		skipped = append(skipped, Skipped{line.Line, line.Text, r.style.Say(line.Reason)})
	}
	return DrawShowAnswer{
		People: append([]roster.Entry{}, list.Entries...), Columns: append([]roster.Column{}, list.Columns...), HeaderLine: list.HeaderLine,
		Skipped: skipped, Read: r.style.SayAll(list.Summary()), Notes: r.style.SayAll(r.Notes()),
	}
}

// Answer implements [Request]. A list that is refused is an answer, so that a page
// can show its columns to choose from.
func (r *DrawShow) Answer(_ context.Context, w io.Writer) error {
	err := r.readTables()
	if err == nil {
		_, err = r.problem(r.Earlier)
	}
	refused := Explain(blamePeople(err))
	if refused != nil && refused.Code == "limit" {
		return blamePeople(err)
	}
	if r.Roster == nil {
		r.Roster = new(roster.Roster)
	}
	answer := r.describe()
	if refused != nil {
		answer.Refused = refused.In(r.style)
	}
	return WriteJSON(w, answer)
}
