package roster

import (
	"slices"
	"strings"
	"unicode"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/names"
)

// Summary says what was read, in clauses.
func (r *Roster) Summary() []message.Message {
	clauses := []message.Message{message.New("read %d people", len(r.People))}
	if len(r.People) == 1 {
		clauses[0] = message.New("read 1 person")
	}
	add := func(columns []Column, clause message.Message) {
		if len(columns) > 0 {
			clauses = append(clauses, clause)
		}
	}
	if by := r.byRole; r.HeaderLine > 0 || len(r.Columns) > 1 {
		add(by[Name], message.New("names from %s", labels(by[Name])))
		add(by[Group], message.New("groups from %s", labels(by[Group])))
		add(by[Exclude], message.New("exclusions from %s", labels(by[Exclude])))
		add(by[Only], message.New("the only receivers from %s", labels(by[Only])))
		add(by[Within], message.New("drawing within %s", labels(by[Within])))
		add(r.idleColumns(), message.New("no effect: %s", labels(r.idleColumns())))
	} else if len(r.Columns) == 1 && len(r.People) > 1 {
		clauses = append(clauses, message.New("one name a line, on lines %d to %d", r.Entries[0].Line, r.Entries[len(r.Entries)-1].Line))
	}
	const maxSkipped = 8
	for _, s := range r.Skipped[:min(len(r.Skipped), maxSkipped)] {
		if s.Line == 0 {
			clauses = append(clauses, message.New("skipped %s", fault.Quote(s.Text)))
		} else {
			clauses = append(clauses, message.New("skipped line %d: %s", s.Line, fault.Quote(s.Text)))
		}
	}
	if more := len(r.Skipped) - maxSkipped; more > 0 {
		clauses = append(clauses, message.New(`skipped %d more, which "draw show" lists`, more))
	}
	return clauses
}

func (r *Roster) idleColumns() []Column {
	return r.columnsWhere(func(c Column) bool { return len(c.Roles) == 0 && !c.isEmpty() })
}

// note points out what looks like a slip.
func (r *Roster) note(t *table, rows []row, o Options) {
	r.noteIdleRules(rows)
	if t.header.line == 0 && !o.NoHeader {
		r.noteTitle(rows)
	}
	r.noteOddNames(rows)
	r.noteRunTogether(rows)
	r.noteSimilarGroups()
	r.notePlaceholderGroup()
	r.noteBlankWithin()
}

// noteIdleRules points out a column with no effect that is named like a rule, or
// whose cells are other people on the list.
func (r *Roster) noteIdleRules(rows []row) {
	const maxNotes = 8
	idle := r.idleColumns()
	if len(idle) == 0 {
		return
	}
	listed := make(map[string]bool, len(r.People))
	for _, p := range r.People {
		listed[strings.ToLower(p.Name)] = true
	}
	for _, c := range idle {
		isStranger := func(cell string) bool {
			return !listed[strings.ToLower(strings.TrimSpace(cell[:cut(nil, cell)[0].end]))] && !listed[strings.ToLower(cell)]
		}
		isOwn := func(line row) bool { return strings.EqualFold(line.cell(c.Number-1), line.name) }
		role := Exclude
		switch sample := slices.DeleteFunc(slices.Clone(c.Sample), isPlaceholder); {
		case len(r.Notes) == maxNotes:
			return
		case strings.EqualFold(c.Heading, "only"):
			role = Only
		case hasWord(c.Heading, excludeWords):
		case hasWord(c.Heading, groupWords, pluralGroupWords) && (len(r.byRole[Group]) == 0 || isAmong(strings.ToLower(c.Heading), groupWords)) && !hasWord(c.Heading, "address"):
			role = Group
		case len(sample) == 0 || slices.ContainsFunc(sample, isStranger) || slices.ContainsFunc(rows, isOwn):
			continue
		}
		r.Notes = append(r.Notes, message.New("%s has no effect on the draw; if it should, add %s %s", c.label(), message.Option(role.Flag()), c.asOption()))
	}
}

// noteTitle points out the first line of a plain list, if it alone is set apart or
// has a word of a title.
func (r *Roster) noteTitle(rows []row) {
	n := len(rows)
	if n < 2 {
		return
	}
	setApart := n > 2 && rows[1].line > rows[0].line+1 && rows[n-1].line-rows[1].line == int64(n-2)
	hasTitleWord := func(line row) bool {
		return hasWord(line.text, titleWords, nameWords, personWords) || line.text[0] == '#'
	}
	if setApart || hasTitleWord(rows[0]) && !hasTitleWord(rows[1]) {
		r.Notes = append(r.Notes, message.New("%s takes part as a person; if it is a heading, add %s %s", fault.Quote(r.People[0].Name), message.Option("skip"), fault.Quote(r.People[0].Name)))
	}
}

// noteRunTogether points out the first name with a separator in it, unless most are
// written as "Lee, Ann" is.
func (r *Roster) noteRunTogether(rows []row) {
	var odd, inverted []string
	for i, p := range r.People {
		switch {
		case !strings.ContainsFunc(p.Name, isSeparator), strings.Contains(rows[i].text, `"`+p.Name+`"`):
		case pieceCount(p.Name) == 2 && strings.Contains(p.Name, ", ") && !strings.Contains(p.Name, "@"):
			inverted = append(inverted, p.Name)
		default:
			odd = append(odd, p.Name)
		}
	}
	if 2*len(inverted) < len(rows) {
		odd = append(odd, inverted...)
	}
	if len(odd) > 0 {
		r.Notes = append(r.Notes, message.New("%s is read as one name", fault.Quote(odd[0])))
	}
}

func (r *Roster) noteBlankWithin() {
	var blank []string
	for _, e := range r.Entries {
		if len(e.Within) < len(r.byRole[Within]) {
			blank = append(blank, e.Name)
		}
	}
	if blank != nil {
		r.Notes = append(r.Notes, message.New("a blank in %s counts as a value of its own, for %s", labels(r.byRole[Within]), names.List(blank)))
	}
}

// oddities are signs of a label, a footer or two cells in one, where most names lack them.
var oddities = [...]func(name string) bool{
	func(name string) bool { return strings.ContainsFunc(name, unicode.IsDigit) },
	func(name string) bool { return strings.ContainsAny(name, "#$€£¥%=!?(（") },
	func(name string) bool { return strings.Contains(name, "  ") || strings.Count(name, " ") > 4 },
	func(name string) bool { return strings.Contains(name, " ") && hasWord(name, groupHeadings) },
	func(name string) bool { return isAmong(name, "nan NaN null NULL None N/A") },
}

// noteOddNames points out names that are unlike the others, or have no letter or digit.
func (r *Roster) noteOddNames(rows []row) {
	isNamePart := func(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.So) }
	isOdd := make([]bool, len(rows))
	for _, oddity := range oddities {
		var those []int
		for i := 0; i < len(rows) && 2*len(those) <= len(rows); i++ {
			if oddity(rows[i].name) {
				those = append(those, i)
			}
		}
		for _, i := range those {
			isOdd[i] = isOdd[i] || 2*len(those) <= len(rows)
		}
	}
	var odd []string
	for i, line := range rows {
		if isOdd[i] || !strings.ContainsFunc(line.name, isNamePart) {
			odd = append(odd, line.name)
		}
	}
	if odd != nil {
		r.Notes = append(r.Notes, message.New("unlike the other names, but taking part: %s; %s leaves a line out", names.List(odd), message.Option("skip")))
	}
}

// noteSimilarGroups points out the first two groups that differ only in
// punctuation at their ends.
func (r *Roster) noteSimilarGroups() {
	spelling := map[string]string{}
	for i, person := range r.People {
		if i > 0 && person.Group == r.People[i-1].Group {
			continue
		}
		key := names.Key(person.Group)
		bare := strings.TrimFunc(key, unicode.IsPunct)
		first, seen := spelling[bare]
		switch {
		case bare == "":
		case !seen:
			spelling[bare] = person.Group
		case first != person.Group && names.Key(first) != key:
			r.Notes = append(r.Notes, message.New("%s and %s count as two groups", fault.Quote(first), fault.Quote(person.Group)))
			return
		}
	}
}

// notePlaceholderGroup points out a group that probably stands for having none.
func (r *Roster) notePlaceholderGroup() {
	seen := map[string]bool{}
	for _, person := range r.People {
		if !isPlaceholder(person.Group) {
			continue
		}
		key := names.Key(person.Group)
		if seen[key] {
			r.Notes = append(r.Notes, message.New("%s counts as a group; for none, leave the cell blank", fault.Quote(person.Group)))
			return
		}
		seen[key] = true
	}
}
