package service

import (
	"context"
	"io"
	"sync"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/moves"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/record"
)

// Moves asks for the legal moves from a position.
type Moves struct{ Round }

func (r *Moves) Declare(o *Options) {
	r.Round.Declare(o)
	r.declareFrom(o)
}

// declareFrom lets a position stand in place of the tiles.
func (r *Round) declareFrom(o *Options) {
	o.Named("tiles").isRequired = false
	Value(o, &r.From, "from", "go on from the `POSITION` after a move or a step, in place of the tiles", someText)
	o.Then(func() error {
		if r.From == "" {
			return nil
		} else if len(r.Puzzle.Tiles) > 0 {
			return fault.Conflict("from", "%s does not go with tiles, since a position has its own", message.Option("from"))
		}
		position, err := moves.Parse(r.From, r.Puzzle.Rules)
		r.Puzzle.Tiles = position.Values()
		return err
	})
}

// Admit counts on a search for each move. A position that is too large is refused at once.
func (r *Moves) Admit() (Cost, error) {
	tiles, rules := len(r.Puzzle.Tiles), r.Puzzle.Rules
	if !rules.Extended() || tiles > moves.MaxSearched {
		return Small, nil
	}
	return max(costOfSearch(tiles, rules), Medium), nil
}

// Listed is a position with its moves.
type Listed struct {
	moves.Goal
	Position moves.Position
	Solvable bool
	Moves    []ListedMove
	Notes    []message.Said
}

// A ListedMove is a step with how the puzzle stands after it.
type ListedMove struct {
	Step           string
	Position       moves.Position
	Solvable, Made bool
}

// Keys returns the fields of the answer.
func (r *Moves) Keys() record.Fields[Listed] { return listedFields() }

var listedFields = sync.OnceValue(func() record.Fields[Listed] {
	standing := record.Fields[ListedMove]{
		record.Of("left", record.List(record.Text), func(m *ListedMove) []string { return m.Position.Left() }),
		record.Of("solvable", record.Bool, func(m *ListedMove) bool { return m.Solvable }),
		record.Of("made", record.Bool, func(m *ListedMove) bool { return m.Made }),
		record.Of("position", record.Text, func(m *ListedMove) string { return m.Position.String() }),
	}
	move := append(record.Fields[ListedMove]{record.Of("step", record.Text, func(m *ListedMove) string { return m.Step })}, standing...)
	return append(
		record.Within(standing, func(l *Listed) *ListedMove { return &ListedMove{"", l.Position, l.Solvable, l.Made(l.Position)} }),
		record.Of("moves", record.Objects(move), func(l *Listed) []ListedMove { return l.Moves }),
		notesField(func(l *Listed) []message.Said { return l.Notes }))
})

func (r *Moves) Answer(ctx context.Context, w io.Writer) error {
	listed, err := r.Run(ctx)
	if err != nil {
		return err
	}
	return r.Keys().WriteLine(w, listed)
}

// Run lists the moves.
func (r *Moves) Run(ctx context.Context) (*Listed, error) {
	goal, position, err := moves.Open(&r.Puzzle, r.From)
	if err != nil {
		return nil, err
	}
	list, solvable, err := goal.List(ctx, position)
	if err != nil {
		return nil, err
	}
	listed := &Listed{goal, position, solvable, make([]ListedMove, len(list)), r.slips(&r.Puzzle)}
	for i, m := range list {
		after := m.After()
		listed.Moves[i] = ListedMove{m.Step(), after, m.Solvable(), goal.Made(after)}
	}
	return listed, nil
}
