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

// A table is a source cut into its header and its other rows.
type table struct {
	header row   // its line is 0 if there is none
	rows   []row // those above the header too
	width  int

	isNarrow     bool // no row has two cells filled
	wantsHeading bool // there is no header, though one is usual and no option has said so
}

func readTable(from *Source, o Options) (*table, error) {
	heads, err := from.heads()
	if err != nil {
		return nil, err
	}
	head, at := findHeader(heads, from.IsTable, o)
	t := &table{isNarrow: true, width: 1}
	if at >= 0 {
		t.header, t.rows, t.isNarrow = head[at], slices.Clone(head[:at]), !head[at].isWide()
		t.width = len(t.header.cells)
	}
	t.rows = slices.Grow(t.rows, min(len(from.lines), maxPeople))
	for r, err := range from.rowsFrom(head[max(at, 0)]) {
		switch {
		case err != nil:
			return nil, err
		case r.line == t.header.line:
			continue
		case at >= 0 && r.continues && r.line == t.header.line+1:
			t.header.cells = csv.JoinHeader(t.header.cells, r.cells)
			t.width = max(t.width, len(t.header.cells))
			continue
		case len(t.rows) == maxPeople+linesAhead:
			return nil, fault.Limit("people", "the list is past the limit of %d people", maxPeople)
		case at < 0 || r.separator == 0:
			t.width = max(t.width, len(r.cells))
		default: // a text has no columns beyond those of its header
			t.width = max(t.width, min(len(r.cells), t.header.written))
		}
		if t.rows, t.isNarrow = append(t.rows, r), t.isNarrow && !r.isWide(); len(t.rows)*t.width > maxCells {
			return nil, tooManyCells()
		}
	}
	if t.width > text.MaxColumns {
		return nil, fault.Limit("", "the header has %d columns: the limit is %d", t.width, text.MaxColumns)
	}
	t.wantsHeading = at < 0 && !o.NoHeader && (from.IsTable || !t.isNarrow)
	return t, nil
}

// findHeader returns the head as it is read with the right separator, and the place
// of the header in it, or -1. The header is the first row that has the most of the
// headings asked for, and a known heading of names. A lone heading gives way to a
// wider row, because a title may well be "Names".
func findHeader(heads [][]row, isTable bool, o Options) (head []row, at int) {
	asked, hasColumnTwo := map[string]bool{}, false
	for _, role := range Roles() {
		for _, column := range o.Columns[role] {
			if number, ok := numberOf(column); ok && (number > 0 || role != Name) { // pandas calls a column "0"
				hasColumnTwo = hasColumnTwo || number > 1
			} else {
				asked[names.Key(column)] = true
			}
		}
	}
	var best []int
	for i := 0; i < linesAhead && !o.NoHeader; i++ {
		for _, rows := range heads {
			if i >= len(rows) {
				continue
			}
			r := rows[i]
			if r.written == 1 && r.separator != oneColumn && len(heads) > 1 {
				continue
			}
			matches := count(r.cells, func(cell string) bool { return len(asked) > 0 && asked[names.Key(cell)] })
			rank := []int{min(matches, len(asked)), min(r.fullness(), 2), -int(r.line), r.written}
			if slices.Compare(rank, best) > 0 && (matches > 0 || headsNames(rows, i, isTable, o)) {
				head, at, best = rows, i, rank
			}
		}
	}
	if best != nil {
		return head, at
	}
	head = widest(heads)
	if wide := count(head, row.isWide); wide == 0 || 2*wide < len(head) && !hasColumnTwo {
		head = heads[len(heads)-1] // it is a list
	}
	at = max(slices.IndexFunc(head, row.isWide), 0)
	if !o.HasHeader && (o.NoHeader || !head[at].isWide() || !head[at].has(contact)) {
		at = -1
	}
	return head, at
}

// headsNames reports whether the row at a place has a known heading of names, and stands where a header can.
func headsNames(rows []row, at int, isTable bool, o Options) bool {
	r, below := rows[at], rows[at+1:]
	isFirst := !slices.ContainsFunc(rows[:at], func(above row) bool { return passedOver(above).IsZero() })
	cells := r.filled()
	if len(cells) == 1 && !isFirst {
		return false
	}
	meaning := meaningOf(cells[0])
	if len(cells) == 1 {
		// "Guest" and "First" may be people, unlike "Guests" and "First name".
		key := names.Key(cells[0])
		isSure := meaning == fullName || strings.HasSuffix(key, "s") || strings.HasSuffix(key, "name")
		isTitle := meaning != fullName && 2*count(below, row.isWide) > len(below)
		return !isTitle && passedOver(r).IsZero() && !keysOf(o.Include)[key] && (meaning == contact || meaning.isOfNames() && (isSure || isTable))
	}
	// In a list, "Name, Ann" on some later line makes no table of it.
	if split := count(below, func(r row) bool { return r.written > 1 }); !isFirst && !isTable && (split == 0 || 2*split < len(below)) {
		return false
	}
	// "Ann, Student" is no header, so such a heading must come first or have a known one beside it.
	isKnown := func(cell string) bool { return meaningOf(cell) != unknown }
	return meaning.isOfNames() || r.has(fullName) || r.has(firstName, lastName, noun) && count(cells, isKnown) > 1
}

func (r row) has(meanings ...meaning) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return slices.Contains(meanings, meaningOf(cell)) })
}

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
