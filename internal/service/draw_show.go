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
	People     []roster.Person `json:"people"`
	Columns    []roster.Column `json:"columns"`
	HeaderLine int64           `json:"header_line,omitempty"`
	Skipped    []Aside         `json:"skipped"`
	Doubted    []Aside         `json:"doubted,omitempty"`
	Read       []message.Said  `json:"read"`
	Notes      []message.Said  `json:"notes,omitempty"`
	Refused    *Failure        `json:"refused,omitempty"`
}

// An Aside is a line that was skipped or is doubted.
type Aside struct {
	Line   int64        `json:"line,omitempty"`
	Text   string       `json:"text"`
	Name   string       `json:"name,omitempty"` // of a doubted line: what skip and include take
	Reason message.Said `json:"reason"`
}

func (r *DrawRules) asides(lines []roster.Aside) []Aside {
	asides := make([]Aside, len(lines))
	for i, line := range lines {
		asides[i] = Aside{line.Line, line.Text, line.Name, r.style.Say(line.Reason)}
	}
	return asides
}

// Run describes the roster. Its error is one that a draw would have.
func (r *DrawShow) Run() (DrawShowAnswer, error) {
	_, err := r.problem(r.Earlier)
	return r.describe(), err
}

func (r *DrawShow) describe() DrawShowAnswer {
	list := r.Roster
	return DrawShowAnswer{
		People: append([]roster.Person{}, list.People...), Columns: append([]roster.Column{}, list.Columns...), HeaderLine: list.HeaderLine,
		Skipped: r.asides(list.Skipped), Doubted: r.asides(list.Doubted), Read: r.style.SayAll(list.Summary()), Notes: r.style.SayAll(r.Notes()),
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
