package batch

import (
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/table"
	"github.com/reckon/reckon/numbers"
)

// puzzleColumns say where a row has its puzzle.
type puzzleColumns struct {
	tiles, target []string // paths; none for the target if it comes from elsewhere
	targetLast    bool
	usualTarget   *numbers.Fraction // for a row with no target column
	rules         numbers.Rules
}

// verlTruth is where the data sets of TinyZero and verl keep a puzzle.
const verlTruth = "reward_model.ground_truth."

func (l *Layout) columns(game numbers.Game) (*puzzleColumns, error) {
	c := &puzzleColumns{
		tiles:      pathsOr(l.tilesColumn, "nums", "numbers", "tiles", "puzzle", "puzzles", verlTruth+"numbers", verlTruth+"nums"),
		targetLast: l.targetLast, rules: game.Rules,
	}
	switch {
	case l.target != nil:
		target, err := readNumber("target", *l.target, false, c.rules.Values)
		if c.usualTarget = &target; err != nil {
			return nil, err
		}
	case !l.targetLast:
		c.target = pathsOr(l.targetColumn, "target", verlTruth+"target")
		if l.targetColumn == "" && game.Targets.Min == game.Targets.Max {
			c.usualTarget = &numbers.Fraction{Num: game.Targets.Min, Den: 1}
		}
	}
	// Bad rules are one mistake, not one in every row.
	_, err := numbers.Check(numbers.Puzzle{Tiles: []int64{1}, Rules: game.Rules}, "")
	return c, err
}

func pathsOr(named string, usual ...string) []string {
	if named = strings.TrimSpace(named); named != "" {
		return []string{named}
	}
	return usual
}

// required lists the columns that a file must have.
func (c *puzzleColumns) required() [][]string {
	if c.targetLast || c.usualTarget != nil {
		return [][]string{c.tiles}
	}
	return [][]string{c.tiles, c.target}
}

func (c *puzzleColumns) puzzle(row *table.Row) (numbers.Puzzle, error) {
	cell := row.Find(c.tiles...)
	if cell == "" {
		return numbers.Puzzle{}, noTiles(row, c.tiles)
	}
	tiles, err := readTiles(make([]numbers.Fraction, 0, 12), cell, c.rules.Values)
	if err != nil {
		return numbers.Puzzle{}, err
	}
	var target numbers.Fraction
	switch cell, last := row.Find(c.target...), len(tiles)-1; {
	case last < 0:
		err = fault.Missing("tiles", "there are no tiles")
	case c.targetLast:
		tiles, target = tiles[:last], tiles[last]
	case cell != "":
		target, err = readNumber("target", cell.Text(), cell.IsString(), c.rules.Values)
	case c.usualTarget != nil:
		target = *c.usualTarget
	default:
		err = noColumn("target", c.target)
	}
	return numbers.NewPuzzle(target, tiles, c.rules), err
}

// noTiles notices a whole document that was written on one line.
func noTiles(row *table.Row, paths []string) error {
	for i, member := range row.Members {
		var first table.Row
		if member.Value.IsList() && first.Set(string(member.Value.Part("0"))) == nil && first.Find(paths...) != "" {
			return fault.Missing("tiles", "the row has no tiles, but a list of rows: %s %s reads those", message.Option("rows"), fault.Quote(row.Names[i]))
		}
	}
	return noColumn("tiles", paths)
}

func noColumn(what string, paths []string) error {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path != paths[0] && strings.HasPrefix(path, verlTruth) })
	return fault.Missing(what, "there is no column for the %s: looked for %s (%s names another)", what, strings.Join(paths, ", "), message.Option(what+"-column"))
}

// PuzzleFinder returns a function that finds a row's puzzle in the usual columns.
func PuzzleFinder(game numbers.Game) (func(*table.Row) (numbers.Puzzle, error), error) {
	columns, err := new(Layout).columns(game)
	return columns.puzzle, err
}
