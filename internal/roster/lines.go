package roster

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/names"
)

// chooseRows sorts the rows into people, skipped lines and doubted lines. It goes on
// after a fault, so that all can be shown, and returns the first.
func (r *Roster) chooseRows(t *table, o Options) (err error) {
	skips, includes, d := newNameSet(o.Skip), newNameSet(o.Include), newDoubts(r, t)
	hasMarks := t.isNarrow && areMarked(t.rows)
	isAsked := func(set nameSet, line row) bool {
		return set.take(line.key) || hasMarks && len(set) > 0 && set.take(names.Key(line.text))
	}
	// The rows that cannot be people go first, so that the others are compared only with their like.
	rows := t.rows[:0]
	for _, line := range t.rows {
		name := joinCells(r.byRole[Name], line, " ")
		if hasMarks && !includes.has(name) {
			name = name[len(markOf(name)):]
		}
		line = line.called(cmp.Or(name, line.text))
		if isFence(line) && !includes.has(line.name) {
			d.fences = append(d.fences, line.line)
		} else if reason := d.cannotBePerson(line, name == "", hasMarks); !reason.IsZero() && !includes.has(line.name) && !skips.has(line.name) {
			r.skip(line, reason)
		} else {
			rows = append(rows, line)
		}
	}
	d.compare(rows, hasMarks, o)
	r.rows, r.places = rows[:0], make(map[string]int, len(rows))
	for _, line := range rows {
		if isIncluded := isAsked(includes, line); isAsked(skips, line) {
			r.skip(line, message.New("left out as asked"))
		} else if reason := d.about(line); !isIncluded && !reason.IsZero() {
			r.Doubted = append(r.Doubted, Aside{line.line, line.text, line.name, reason})
		} else {
			err = cmp.Or(err, r.add(line, t))
		}
	}
	slices.SortStableFunc(r.Skipped, func(a, b Aside) int { return cmp.Compare(a.Line, b.Line) })
	return cmp.Or(r.refuseDoubts(d.mayBeHeader), err, skips.checkMet("skip"), includes.checkMet("include"))
}

// add makes a row a person. It refuses one with more cells than the header, unless
// the last column is of names, since a cell that has strayed among those is an unknown name.
func (r *Roster) add(line row, t *table) error {
	if first, seen := r.places[line.key]; seen {
		return fault.Hint(fault.Ambiguous("people", "%s is on the list twice, on lines %d and %d", fault.Quote(line.name), r.rows[first].line, line.line),
			"delete one row or, if these are two people, add a surname or join two columns by repeating %s", message.Option("name-column"))
	}
	if last := t.width - 1; len(line.cells) > t.width {
		if roles := r.Columns[last].Roles; !slices.Equal(roles, []Role{Exclude}) && !slices.Equal(roles, []Role{Only}) {
			return extraCells(line, t.width)
		}
		line.cells = append(line.cells[:last:last], strings.Join(line.cells[last:], string(line.separator)))
	}
	r.places[line.key], r.rows = len(r.rows), append(r.rows, line)
	return nil
}

func extraCells(line row, width int) error {
	return fault.Malformed("", "line %d has more cells than the header (%d, not %d): put quotation marks around a cell that has %s in it",
		line.line, len(line.cells), width, fault.Quote(string(line.separator)))
}

func (r *Roster) refuseDoubts(mayBeHeader row) error {
	if r.Doubted == nil {
		return nil
	}
	first, name := r.Doubted[0], fault.Quote(r.Doubted[0].Name)
	const longest = 200
	if len(first.Name) < longest {
		name = strconv.Quote(first.Name) // whole, so that it can be copied
	}
	err := fault.Hint(fault.Ambiguous("skip", "line %d is doubted, since %s: %s", first.Line, first.Reason, fault.Quote(first.Text)),
		"add %s %s to leave it out, or %s %s if it is a person", message.Option("skip"), name, message.Option("include"), name)
	if first.Line == mayBeHeader.line {
		err = fault.Hint(fault.Ambiguous("no_header", "line %d may be the header or a person: %s", first.Line, fault.Quote(first.Text)),
			"if it is a person, add %s; if not, choose the names by their heading: %s %s",
			message.Option("no-header"), message.Option("name-column"), fault.Quote(r.byRole[Name][0].of(mayBeHeader)))
	}
	var others []string
	for _, line := range r.Doubted[1:] {
		others = append(others, fault.Quote(line.Name))
	}
	if others != nil {
		err = fault.Reword(err, "%v; also doubted: %s", err, names.All(others))
	}
	return err
}

// joinCells joins the cells of some columns that are not blank.
func joinCells(columns []Column, line row, separator string) (text string) {
	for _, c := range columns {
		if cell := c.of(line); text == "" {
			text = cell
		} else if cell != "" {
			text += separator + cell
		}
	}
	return text
}

// passedOver says why a row is no part of a list at all, if that is so.
func passedOver(line row) message.Message {
	switch {
	case isFence(line), len(line.text) >= 3 && strings.TrimLeft(line.text, "-=_*—─ \t;,，") == "":
		return message.New("a dividing line")
	case strings.HasPrefix(line.text, "# "), strings.HasPrefix(line.text, "## "):
		return message.New("a comment")
	}
	return message.Message{}
}

// isFence reports whether a row is one of the lines around a block in Markdown.
func isFence(line row) bool {
	return (strings.HasPrefix(line.text, "```") || strings.HasPrefix(line.text, "~~~")) && len(line.cells) == 1
}

// mark matches the number or bullet before a name, with the spaces after it and the box of a checklist.
var mark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([-*+–](\s+|$)(\[[ xX]\]\s*)?|[•·◦▪●①-⑳]\s*|[(（]?\pN+([)）、．]\s*|[.:：](\s+|$))|\pN{1,3}\s+)|^\pN+\.(\pL)`)
})

func markOf(line string) string {
	if line == "" || 'A' <= line[0] && line[0] <= 'z' {
		return "" // as for nearly every name
	}
	switch at := mark().FindStringSubmatchIndex(line); {
	case at == nil:
		return ""
	case at[len(at)-2] > 0: // in "1.Ann" the letter is no part of the mark
		return line[:at[len(at)-2]]
	default:
		return line[:at[1]]
	}
}

// areMarked reports whether most lines have a mark, or two in a row are numbered 1 and 2,
// as when a sign-up has just begun.
func areMarked(rows []row) bool {
	lines, marked, last := 0, 0, ""
	for _, line := range rows {
		mark := markOf(line.text)
		if passedOver(line).IsZero() {
			if lines++; mark != "" {
				marked++
			}
		}
		if mark = strings.TrimFunc(mark, isBetweenWords); last == "1" && mark == "2" {
			return true
		}
		last = mark
	}
	return 2*marked > lines
}

// A nameSet has the names that an option gives, by their keys. A name is cleared once it is met.
type nameSet map[string]string

func newNameSet(list []string) nameSet {
	set := nameSet{}
	for _, name := range list {
		set[names.Key(name)] = fault.Quote(name)
	}
	return set
}

func (s nameSet) has(name string) bool {
	if len(s) == 0 {
		return false
	}
	_, ok := s[names.Key(name)]
	return ok
}

func (s nameSet) take(key string) bool {
	_, ok := s[key]
	if ok {
		s[key] = ""
	}
	return ok
}

// checkMet refuses names that were not met. With a slip of spelling, somebody who has left would still be drawn.
func (s nameSet) checkMet(field string) error {
	unmet := filled(slices.Sorted(maps.Values(s)))
	if len(unmet) == 0 {
		return nil
	}
	return fault.Hint(fault.Unknown(field, "there is nobody on the list called %s", names.All(unmet)), "spell the name as it is on the list")
}
