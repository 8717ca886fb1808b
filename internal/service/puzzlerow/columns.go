// Package puzzlerow finds the puzzle in a row of a data set, whether that comes from a
// file, from Python or in a request.
package puzzlerow

import (
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/table/jsonl"
)

// Names say where a row has its puzzle. An empty name stands for the usual columns.
type Names struct {
	Tiles, Target string  // paths
	Given         *string // the target of every row
	TargetLast    bool    // the last of a row's numbers is its target
}

// Columns find the puzzles in rows.
type Columns struct {
	tiles, target []string // paths; none for the target if it comes from elsewhere
	targetLast    bool
	usualTarget   *expr.Value // for a row with no target column
	rules         expr.Rules
	inFile        bool // only files have options that name columns, so only their errors suggest one
}

// verlTruth is where the data sets of TinyZero and verl keep a puzzle.
const verlTruth = "reward_model.ground_truth."

// Usual returns the columns in which data sets usually have the puzzles of a game.
// Where the game has one target, a row need not name it.
func Usual(rules expr.Rules, targets game.Range) *Columns {
	c := &Columns{
		tiles:  []string{"nums", "numbers", "tiles", "puzzle", "puzzles", verlTruth + "numbers", verlTruth + "nums"},
		target: []string{"target", verlTruth + "target"},
		rules:  rules,
	}
	if targets.Len() == 1 {
		c.usualTarget = new(expr.Whole(targets.Min))
	}
	return c
}

// Named returns the columns of a file: those that names gives, and the usual ones where it gives none.
func Named(g *game.Game, names Names) (*Columns, error) {
	c := Usual(g.Rules, g.Targets)
	c.tiles, c.targetLast, c.inFile = PathsOr(names.Tiles, c.tiles...), names.TargetLast, true
	switch {
	case names.Given != nil:
		target, err := readNumber("target", *names.Given, false, c.rules.Domain)
		c.target, c.usualTarget = nil, &target
		return c, err
	case names.TargetLast:
		c.target, c.usualTarget = nil, nil
	case names.Target != "":
		c.target, c.usualTarget = PathsOr(names.Target, c.target...), nil
	}
	return c, nil
}

// PathsOr returns the path that was named, or else the usual ones.
func PathsOr(named string, usual ...string) []string {
	if named = strings.TrimSpace(named); named != "" {
		return []string{named}
	}
	return usual
}

// Required lists the columns that a file must have.
func (c *Columns) Required() [][]string {
	if c.targetLast || c.usualTarget != nil {
		return [][]string{c.tiles}
	}
	return [][]string{c.tiles, c.target}
}

// Uses reports whether the tiles or the target may be in a column, or in a part of it.
func (c *Columns) Uses(column string) bool {
	return slices.ContainsFunc(slices.Concat(c.tiles, c.target), func(path string) bool {
		outermost, _, _ := strings.Cut(path, ".")
		return strings.EqualFold(path, column) || strings.EqualFold(outermost, column)
	})
}

// Read sets p to the puzzle of a row. It writes over the tiles that p had, which saves an allocation for each row.
func (c *Columns) Read(row *jsonl.Row, p *game.Puzzle) error {
	cell := row.Find(c.tiles...)
	if cell == "" {
		return c.noTiles(row)
	}
	tiles, err := readTiles(p.Tiles[:0], cell, c.rules.Domain)
	if err != nil {
		return err
	}
	var target expr.Value
	switch cell, last := row.Find(c.target...), len(tiles)-1; {
	case last < 0:
		err = fault.Missing("tiles", "there are no tiles")
	case c.targetLast:
		tiles, target = tiles[:last], tiles[last]
	case cell != "":
		target, err = readNumber("target", cell.Text(), cell.IsString(), c.rules.Domain)
	case c.usualTarget != nil:
		target = *c.usualTarget
	default:
		err = c.Missing("target", c.target)
	}
	p.Target, p.Tiles, p.Rules = target, tiles, c.rules
	return err
}

// noTiles is the error for a row without tiles. It notices a whole JSON document that was written on one line.
func (c *Columns) noTiles(row *jsonl.Row) error {
	for i, member := range row.Members {
		var first jsonl.Row
		if c.inFile && member.Value.IsList() && first.Set(string(member.Value.Part("0"))) == nil && first.Find(c.tiles...) != "" {
			return fault.Missing("tiles", "the row has no tiles, but a list of rows: %s %s reads those", message.Option("rows"), fault.Quote(row.Names[i]))
		}
	}
	return c.Missing("tiles", c.tiles)
}

// Missing is the error for a row that has none of the paths to its tiles, target or answer.
func (c *Columns) Missing(what string, paths []string) error {
	if !c.inFile {
		return fault.Missing(what, "it has no key %s", fault.Quote(paths[0]))
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path != paths[0] && strings.HasPrefix(path, verlTruth) })
	return fault.Missing(what, "there is no column for the %s: looked for %s (%s names another)", what, strings.Join(paths, ", "), message.Option(what+"-column"))
}
