package roster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/names"
)

// choosePeople returns the rows that are people. It returns them with an error
// too, so that they can be shown.
func (r *Roster) choosePeople(t *table, o Options) (people []row, err error) {
	skips, points := newSkips(o.Skip), slices.IndexFunc(t.rows[:min(len(t.rows), 4)], isPointsPossible)
	isCanvas, headings := t.isCanvas(), keysOf(t.header.filled())
	var fence int64     // the line of one that came after a person
	people = t.rows[:0] // nothing needs the others again
	for at, line := range t.rows {
		name := r.nameIn(line)
		line.name, line.key = name, names.Key(name)
		switch {
		case isFence(line):
			if len(people) > 0 {
				fence = line.line
			}
		case skips.take(name):
			r.skip(line, message.New("left out as asked"))
		case t.repeatsHeader(line):
			r.skip(line, message.New("the header again"))
		case at == points, at < points && name == "", isCanvas && (name == "Student, Test" || name == "Test Student"):
			r.skip(line, message.New("a row that Canvas adds"))
		case isRule(line):
			r.skip(line, message.New("a dividing line"))
		case strings.HasPrefix(line.text, "# ") || strings.HasPrefix(line.text, "## "):
			r.skip(line, message.New("a comment"))
		case fence > 0:
			err = cmp.Or(err, fault.Hint(fault.Ambiguous("", "line %d is a Markdown fence with text both above and below it", fence), "keep only the list of people"))
		case name == "":
			err = cmp.Or(err, fault.Hint(fault.Missing("", "line %d has no name in %s", line.line, labels(r.byRole[Name])), "fill it in or clear the row, or choose another %s", message.Option("name-column")))
		case len(people) == maxPeople:
			return nil, tooManyPeople()
		default:
			line, misfit := r.fit(line, t)
			people, err = append(people, line), cmp.Or(err, misfit, checkQuotes(line, t), checkName(line, t, headings))
		}
	}
	if err == nil && t.header.line == 0 && !o.NoHeader {
		err = checkFirstEntry(people, r.byRole[Name][0].Number-1)
	}
	return people, cmp.Or(err, r.checkSeparators(people, t), skips.unused(), r.checkTwice(people))
}

func (r *Roster) nameIn(line row) string {
	if columns := r.byRole[Name]; len(columns) == 1 {
		return line.cell(columns[0].Number - 1)
	}
	return strings.Join(r.cellsOf(Name, line), " ")
}

// cellsOf returns the cells of a role that are not blank.
func (r *Roster) cellsOf(role Role, line row) (cells []string) {
	for _, c := range r.byRole[role] {
		if cell := line.cell(c.Number - 1); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// fit refuses a row with more cells than the header. Names at the end of a row need
// no quotation marks, since a cell that has strayed among them is an unknown name.
func (r *Roster) fit(line row, t *table) (row, error) {
	used, last := line.used(), t.width-1
	if used <= t.width {
		return line, nil
	}
	if roles := r.Columns[last].Roles; len(roles) != 1 || roles[0] != Exclude && roles[0] != Only {
		return line, fault.Malformed("", "line %d has more cells than the header (%d, not %d): put quotation marks around a cell that has %s in it",
			line.line, used, t.width, fault.Quote(string(line.separator)))
	}
	line.cells = append(line.cells[:last:last], strings.Join(line.cells[last:used], string(line.separator)))
	return line, nil
}

func (t *table) repeatsHeader(line row) bool {
	used := line.used()
	return used == t.header.used() && slices.EqualFunc(line.cells[:used], t.header.cells[:used], func(a, b string) bool { return strings.EqualFold(strings.TrimPrefix(a, "\ufeff"), b) })
}

func isPointsPossible(line row) bool { return strings.EqualFold(line.cell(0), "Points Possible") }

// isFence reports whether a row is one of the lines around a block in Markdown.
func isFence(line row) bool {
	return (strings.HasPrefix(line.text, "```") || strings.HasPrefix(line.text, "~~~")) && line.used() == 1
}

func isRule(line row) bool {
	return len(line.text) >= 3 && strings.TrimLeft(line.text, "-=_*—─ "+cellSeparators) == ""
}

// skips are the names to leave out, and whether each has been met.
type skips struct {
	names []string
	unmet map[string]bool
}

func newSkips(list []string) skips { return skips{list, keysOf(list)} }

func (s skips) take(name string) bool {
	if len(s.names) == 0 {
		return false
	}
	key := names.Key(name)
	_, asked := s.unmet[key]
	if asked {
		s.unmet[key] = false
	}
	return asked && key != ""
}

// unused refuses names that were not met: with a slip of spelling, somebody who
// has left would still be drawn.
func (s skips) unused() error {
	var unknown []string
	for _, name := range s.names {
		if s.unmet[names.Key(name)] {
			unknown = append(unknown, fault.Quote(name))
		}
	}
	if unknown == nil {
		return nil
	}
	return fault.Hint(fault.Unknown("skip", "there is nobody to skip called %s", names.All(unknown)), "spell the name as it is on the list")
}
