package roster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/names"
	"github.com/reckon/reckon/internal/table/csv"
	limits "github.com/reckon/reckon/internal/table/text"
)

// A table is a source cut into its parts.
type table struct {
	titles []row
	header row // its line is 0 if there is none
	rows   []row
	width  int

	guessed bool // the header is only the first line that is wide enough
}

func readTable(from source, o Options) (*table, error) {
	lines := from.firstLines()
	if len(lines) == 0 {
		return nil, fault.Missing("", "there are no rows: it is empty")
	}
	t, first := new(table), firstOfTable(lines, o)
	if !o.NoHeader {
		var known bool
		if t.header, known = findHeader(lines, first, o); !known && (len(first.filled()) > 1 || len(o.Columns[Name]) > 0) {
			t.header, t.guessed = first, true
		}
	}
	start, d := int64(1), first.dialect
	if t.header.line > 0 {
		start, d = t.header.line, t.header.dialect
		for _, readings := range lines {
			if title := readingIn(readings, d); title.line < start && !isFence(title) {
				t.titles = append(t.titles, title)
			}
		}
	}
	t.width, t.rows = max(t.header.used(), 1), make([]row, 0, min(from.size(), maxPeople))
	for r, err := range from.rows(start, d) {
		switch {
		case err != nil:
			return nil, err
		case r.line == t.header.line:
			continue
		case r.continues && r.line == t.header.line+1:
			t.header.cells = csv.JoinHeader(t.header.cells, r.cells)
			t.width = max(t.width, t.header.used())
			continue
		case len(t.rows) == maxPeople+linesAhead:
			return nil, tooManyPeople()
		}
		// A text has no columns beyond those of its header, but a sheet has no edge.
		if r.separator == 0 || t.header.line == 0 {
			t.width = max(t.width, r.used())
		} else {
			t.width = max(t.width, min(r.used(), len(t.header.cells)))
		}
		if t.rows = append(t.rows, r); len(t.rows)*t.width > maxCells {
			return nil, tooManyCells()
		}
		if used := r.used(); len(r.cells) > 2*used+linesAhead { // the empty columns that a spreadsheet may save
			t.rows[len(t.rows)-1].cells = slices.Clone(r.cells[:used+1])
		}
	}
	if t.width > limits.MaxColumns {
		return nil, fault.Limit("", "the header has %d columns: the limit is %d", t.width, limits.MaxColumns)
	}
	return t, nil
}

// readingIn returns the reading of a line with a separator, or else any.
func readingIn(readings []row, d dialect) row {
	return readings[max(slices.IndexFunc(readings, func(r row) bool { return r.separator == d.separator }), 0)]
}

// findHeader returns the first line that has the headings asked for or, failing
// those, the surest heading of names. A lone word gives way to a wider row,
// because a title may well be "Names".
func findHeader(lines [][]row, first row, o Options) (header row, found bool) {
	var asked []string
	for _, role := range Roles() {
		asked = append(asked, slices.DeleteFunc(slices.Clone(o.Columns[role]), isNumber)...)
	}
	var best []int
	for at, readings := range lines {
		for _, r := range readings {
			matches, sureness := 0, signOfHeader(r, at == 0)
			for _, heading := range asked {
				if slices.ContainsFunc(r.cells, sameAs(heading)) {
					matches++
				}
			}
			rank := []int{matches, min(len(r.filled()), 2), sureness}
			if (matches > 0 || sureness > 0) && slices.Compare(rank, best) > 0 {
				header, best = r, rank
			}
		}
		if slices.Equal(best, []int{len(asked), 2, 2}) {
			break
		}
	}
	if best != nil && best[0] == 0 && best[1] == 1 && best[2] == 1 && len(first.filled()) > 1 && first.line > header.line {
		return row{}, false // a title such as "Participants", above a table
	}
	return header, best != nil
}

// signOfHeader is 2 for a row with the heading "name", 1 for one with another
// heading of names, and otherwise 0.
func signOfHeader(r row, isFirst bool) int {
	cells, surest, headings := r.filled(), noName, 0
	for _, cell := range cells[:min(len(cells), linesAhead)] {
		if surest = min(surest, namingOf(cell)); isHeading(cell) {
			headings++
		}
	}
	switch {
	case surest == plainName || slices.ContainsFunc(cells, func(cell string) bool { return strings.EqualFold(cell, "name") }):
		return 2
	case len(cells) == 1 && isListHeading(cells[0], isFirst), len(cells) > 1 && (surest == fullName || surest < noName && headings > 1):
		return 1
	}
	return 0
}

// isListHeading reports whether a lone cell heads a list of people. Further down,
// a label such as "people:" is rather a key of YAML.
func isListHeading(cell string, isFirst bool) bool {
	if isForeignHeader(cell) || !isFirst && markup().MatchString(cell) {
		return false
	}
	return isHeading(cell) && (hasWord(cell, nameWords, personWords, "firstname lastname surname") || isFirst && hasWord(cell, "email emails mail username 邮箱"))
}

// firstOfTable returns the first line that is as wide as most, read with the
// separator that most lines have. If half have none, the text is a plain list.
func firstOfTable(lines [][]row, o Options) row {
	type form struct {
		separator rune
		width     int
	}
	wide, forms, commonest := map[rune]int{}, map[form]int{}, form{oneColumn, 0}
	for _, readings := range lines {
		for _, r := range readings {
			if len(r.filled()) > 1 {
				wide[r.separator]++
				forms[form{r.separator, len(r.cells)}]++
			}
		}
	}
	for f, count := range forms {
		order := func(f form) int { return -strings.IndexRune(cellSeparators, f.separator) }
		if cmp.Or(wide[f.separator]-wide[commonest.separator], order(f)-order(commonest), count-forms[commonest], f.width-commonest.width) > 0 {
			commonest = f
		}
	}
	first := lines[0][0]
	if count := wide[commonest.separator]; count == 0 || 2*count < len(lines) && first.separator != 0 && !o.asksForColumnTwo() {
		if first.separator != 0 {
			first.dialect, first.cells = dialect{separator: oneColumn}, []string{first.text}
		}
		return first
	}
	for _, readings := range lines {
		if r := readingIn(readings, dialect{separator: commonest.separator}); r.separator == commonest.separator && len(r.cells) >= commonest.width && r.used() > 1 {
			return r
		}
	}
	return first
}

func (o Options) asksForColumnTwo() bool {
	for _, columns := range o.Columns {
		if slices.ContainsFunc(columns, func(c string) bool { number, _ := numberOf(c); return number > 1 }) {
			return true
		}
	}
	return false
}

// numberOf reads a column's number. One past any table's width may be a heading, as 2031 is.
func numberOf(column string) (int, bool) {
	const maxNumber = 999
	number, err := strconv.ParseUint(names.Key(column), 10, 16)
	if err != nil || number > maxNumber {
		return 0, false
	}
	return int(number), true
}

func isNumber(column string) bool {
	_, ok := numberOf(column)
	return ok
}

func sameAs(text string) func(string) bool {
	key := names.Key(text)
	return func(other string) bool { return names.Key(other) == key }
}

func (t *table) has(heading string) bool { return slices.ContainsFunc(t.header.cells, sameAs(heading)) }

func (t *table) isCanvas() bool {
	return t.has("ID") && (t.has("Student") || t.has("LastName")) && (t.has("Section") || t.has("SIS User ID") || t.has("SIS Login ID"))
}

// isGradebook reports whether the table is Canvas's or Moodle's export of grades.
func (t *table) isGradebook() bool {
	return t.isCanvas() || slices.ContainsFunc(t.header.cells, func(heading string) bool {
		return strings.HasPrefix(heading, "Course total") || heading == "Maximum Grade"
	})
}

// standsOut reports whether a cell has another shape than all those below it in a
// column, of which there are some.
func standsOut(cell string, below []row, column int) bool {
	others := 0
	for _, r := range below {
		if s := shapeOf(r.cell(column)); s == shapeOf(cell) {
			return false
		} else if s != blankShape {
			others++
		}
	}
	return others > 1
}

// checkGuessedHeader refuses a header that shows no sign of being one.
func (t *table) checkGuessedHeader(name int) error {
	if heading := t.header.cell(name); t.width == 1 && (standsOut(heading, t.rows, name) || isSurelyTitle(heading)) {
		return nil
	}
	for i, cell := range t.header.cells[:min(len(t.header.cells), linesAhead)] {
		isRepeated := slices.ContainsFunc(t.rows[:min(len(t.rows), linesAhead)], func(r row) bool { return r.cell(i) == cell })
		if (i == name && cell == "") || !isRepeated && isHeading(cell) && namingOf(cell) != personNoun || cell != "" && shapeOf(cell) == wordShape && standsOut(cell, t.rows, i) {
			return nil
		}
	}
	return fault.Hint(fault.Ambiguous("no_header", "line %d may be the header or a person: %s", t.header.line, fault.Quote(t.header.text)),
		"if it is a person, add %s; if not, choose the names by their heading: %s %s", message.Option("no-header"), message.Option("name-column"), fault.Quote(t.header.cell(name)))
}

// checkTitles refuses lines right above the header that look like people, as they
// do when a header has been sorted among its rows.
func (t *table) checkTitles(name int) error {
	var people []string
	below := t.header.line
	for _, title := range slices.Backward(t.titles) {
		cell := title.cell(name)
		if t.width == 1 {
			cell = title.text
		}
		if title.line != below-1 || cell == "" || mayBeTitle(cell) || t.width > 1 && len(people) == 0 && len(title.filled()) < 2 {
			break
		}
		people, below = slices.Insert(people, 0, cell), title.line
	}
	if len(people) == 0 {
		return nil
	}
	heading := t.header.cell(name)
	column := []string{names.Key(heading)}
	for _, r := range t.rows {
		column = append(column, names.Key(r.cell(name)))
	}
	isSorted := names.Key(people[0]) < column[0] && slices.IsSorted(column)
	if len(people) == 1 && namingOf(heading) == plainName && !isSorted && !t.isLikeARow(t.titles[len(t.titles)-1]) {
		return nil // one line, such as "Wichteln", is more likely a title
	}
	return fault.Hint(fault.Ambiguous("no_header", "the header on line %d is below what may be people: %s", t.header.line, names.List(people)),
		"move the header to the top, or add %s %s %s; if those lines are titles, add %s %s", message.Option("no-header"), message.Option("skip"), fault.Quote(heading), message.Option("name-column"), fault.Quote(heading))
}

// isLikeARow reports whether a line has an address where the first rows do, or a
// cell that one of them has.
func (t *table) isLikeARow(line row) bool {
	for i, cell := range line.cells[:min(len(line.cells), linesAhead)] {
		isAlike := func(r row) bool {
			return cell != "" && r.cell(i) == cell || shapeOf(cell) == emailShape && shapeOf(r.cell(i)) == emailShape
		}
		if slices.ContainsFunc(t.rows[:min(len(t.rows), linesAhead)], isAlike) {
			return true
		}
	}
	return false
}

// checkFirstEntry refuses a plain list whose first line may be a heading or a title.
func checkFirstEntry(rows []row, name int) error {
	if len(rows) < 2 {
		return nil
	}
	first, isAlike := rows[0].cell(name), func(r row) bool { return isSurelyTitle(r.cell(name)) || isHeading(r.cell(name)) }
	if !standsOut(first, rows[1:], name) && (!isSurelyTitle(first) && !isHeading(first) || slices.ContainsFunc(rows[1:min(len(rows), 3)], isAlike)) {
		return nil
	}
	return fault.Hint(fault.Ambiguous("no_header", "line %d may be a heading or a person: %s", rows[0].line, fault.Quote(first)),
		"if it is a heading, add %s %s; if it is a person, add %s", message.Option("skip"), fault.Quote(first), message.Option("no-header"))
}
