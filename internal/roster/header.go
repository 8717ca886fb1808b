package roster

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/names"
	"github.com/reckon/reckon/internal/table/csv"
	"github.com/reckon/reckon/internal/table/text"
)

// maxPeople is that of package draw, which would refuse more only once all are read.
const maxPeople = 100_000

// A table is the rows of a source, read with the right separator.
type table struct {
	header   row   // its line is 0 if there is none
	rows     []row // all of them, the header too
	width    int
	isNarrow bool // no row has two cells filled
	isUnsure bool // the header may as well be a person
}

func readTable(from *Source, o Options) (*table, error) {
	t := &table{isNarrow: true, rows: make([]row, 0, min(len(from.lines), maxPeople+rowsAhead))}
	reading, found := t.findHeader(from, o)
	if !found {
		reading = t.presumeHeader(from, o)
	}
	for r := range reading.rows {
		switch {
		case r.err != nil && r.line >= t.header.line:
			return nil, r.err
		case len(t.rows) == maxPeople+rowsAhead:
			return nil, fault.Limit("people", "the list is past the limit of %d people", maxPeople)
		case r.line < t.header.line: // a title gives the table no columns
			t.rows = append(t.rows, r)
			continue
		case r.continues && r.line == t.header.line+1 && !t.isUnsure:
			t.header.cells = csv.JoinHeader(t.header.cells, r.cells)
		default:
			t.rows = append(t.rows, r)
		}
		t.width, t.isNarrow = max(t.width, len(r.cells)), t.isNarrow && !r.isWide()
		if t.header.separator != 0 && !t.isUnsure { // a text has no columns beyond those of its header
			t.width = min(t.width, t.header.written)
		}
		if len(t.rows)*t.width > maxCells {
			return nil, tooManyCells()
		}
	}
	if t.width > text.MaxColumns {
		return nil, fault.Limit("", "the header has %d columns: the limit is %d", t.width, text.MaxColumns)
	}
	return t, nil
}

func (t *table) isHeader(r row) bool { return r.line == t.header.line }

// findHeader looks in every reading for the first row that has the most of the headings that options name, or else a
// known heading of names. A lone heading gives way to a wider row, because a title may well be "Names".
func (t *table) findHeader(from *Source, o Options) (chosen reading, found bool) {
	asked := map[string]bool{}
	for _, columns := range o.Columns {
		for _, column := range columns {
			if _, isNumber := numberOf(column); !isNumber {
				asked[names.Key(column)] = true
			}
		}
	}
	var best []int
	for _, reading := range from.readings {
		for i, r := range reading.head {
			matches := count(r.cells, func(cell string) bool { return len(asked) > 0 && asked[names.Key(cell)] })
			rank := []int{min(matches, len(asked)), min(r.fullness(), 2), -int(r.line), r.written}
			if !o.NoHeader && slices.Compare(rank, best) > 0 && (matches > 0 || headsNames(reading.head, i, from.IsTable, o)) {
				chosen, t.header, best = reading, r, rank
			}
		}
	}
	return chosen, best != nil
}

// headsNames reports whether the row at a place has a known heading of names, and stands where a header can.
func headsNames(rows []row, at int, isTable bool, o Options) bool {
	r, below := rows[at], rows[at+1:]
	isFirst := at == slices.IndexFunc(rows, isContent)
	if !isFirst && (!r.isWide() || !isTable && !most(below, func(r row) bool { return r.written > 1 })) {
		return false // in a list, only the first line can be a header
	}
	cells := r.filled()
	first := meaningOf(cells[0])
	if r.isWide() { // "Ann, Student" is no header, so such a heading must come first or have a known one beside it
		isKnown := func(cell string) bool { return meaningOf(cell) != noMeaning }
		return first.isOfNames() || r.has(fullName) || r.has(firstName, lastName, noun) && count(cells, isKnown) > 1
	}
	key := names.Key(cells[0])
	mayBePerson := !isTable && !strings.HasSuffix(key, "s") && !strings.HasSuffix(key, "name") // "Guest", unlike "Guests"
	if keysOf(o.Include)[key] || markOf(cells[0]) != "" {
		return false
	}
	return first == fullName || !most(below, row.isWide) && (first == contact || first.isOfNames() && !mayBePerson)
}

// presumeHeader is for a source with no heading of names. A list then has no header, but a table usually has one.
// The number of a column does not settle that, since "the names are in column 1" is as true without a header.
func (t *table) presumeHeader(from *Source, o Options) reading {
	chosen := from.widest()
	isSecond := func(column string) bool { number, ok := numberOf(column); return ok && number > 1 }
	hasColumns := slices.ContainsFunc(Roles(), func(role Role) bool { return slices.ContainsFunc(o.Columns[role], isSecond) })
	// A word processor puts a tab between a mark and its name.
	isOfTable := func(r row) bool {
		return r.isWide() && (len(r.cells) > 2 || r.separator != '\t' || markOf(r.cells[0]) != r.cells[0])
	}
	if !hasColumns && !most(chosen.head, isOfTable) {
		chosen = from.readings[0]
	}
	at := max(slices.IndexFunc(chosen.head, row.isWide), slices.IndexFunc(chosen.head, isContent), 0)
	first := chosen.head[at]
	isSettled := keysOf(slices.Concat(o.Skip, o.Include))[names.Key(first.filled()[0])]
	if o.HasHeader || !o.NoHeader && (first.isWide() || from.IsTable && !isSettled) {
		t.header, t.isUnsure = first, !o.HasHeader && !(first.isWide() && first.has(contact))
	}
	return chosen
}

func (r row) has(meanings ...meaning) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return slices.Contains(meanings, meaningOf(cell)) })
}

// most reports whether a test holds for some of the rows, and for at least half.
func most(rows []row, test func(row) bool) bool { return 2*count(rows, test) >= max(len(rows), 1) }

// numberOf reads a column's number. One past any table's width may be a heading, as 2031 is.
func numberOf(column string) (int, bool) {
	const maxNumber = 999
	number, err := strconv.ParseUint(names.Key(column), 10, 16)
	return int(number), err == nil && number <= maxNumber
}

func keysOf(list []string) map[string]bool {
	keys := make(map[string]bool, len(list))
	for _, name := range list {
		keys[names.Key(name)] = true
	}
	return keys
}
