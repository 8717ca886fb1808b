package csv

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reckon/reckon/internal/fault"
)

const separators = ",;\t"

// noSeparator is a character that text does not hold. A table of one column is read with it, so that a name such as
// King, Jr. needs no quotation marks.
const noSeparator = '\uffff'

// The header must be within this many lines, and this many bytes, of the start.
const maxLinesAhead, maxBytesAhead = 200, 1 << 20

// NamedSeparator returns X if a file's first line is sep=X, which is how Excel is told the separator. Excel also
// takes that line in quotation marks.
func NamedSeparator(first string) (separator rune, ok bool) {
	line := strings.Trim(withoutEnd(first), `"`)
	name, rest, _ := strings.Cut(line, "=")
	separator, size := utf8.DecodeRuneInString(rest)
	// A program that saved the line as a row may have added empty cells.
	return separator, strings.EqualFold(name, "sep") && size > 0 && strings.Trim(rest[size:], separators+" ") == ""
}

// JoinHeader returns the names of a header that takes two rows. The lower row names a column if it has a name for it,
// since the upper one may hold a heading for several columns, such as "Marks" above "oral" and "written".
func JoinHeader(upper, lower []string) []string {
	names := make([]string, max(len(upper), len(lower)))
	copy(names, upper)
	for i, name := range lower {
		names[i] = cmp.Or(strings.TrimSpace(name), names[i])
	}
	return names
}

// A candidate is one way to read one row as the header.
type candidate struct {
	dialect
	index   int
	cells   []string
	named   int        // cells that are not blank
	missing [][]string // the wanted columns that it lacks
}

// findHeader returns the first row that has the most of the wanted columns. Of the ways to read that row, it takes the
// one with the most cells. A later row with several names is preferred to a row with only one, because a title may
// well be the word "Puzzles".
func findHeader(rows int, readings func(index int) []candidate, wanted [][]string) (candidate, error) {
	best := candidate{index: -1}
	for i := 0; i < rows && (len(best.missing) > 0 || best.named < 2); i++ {
		for _, c := range readings(i) {
			c.index = i
			c.match(wanted)
			better := len(c.missing) < len(best.missing) || best.index < 0
			if len(c.missing) == len(best.missing) && !better {
				better = best.index == i && len(c.cells) > len(best.cells) || best.named == 1 && c.named > 1
			}
			if better {
				best = c
			}
		}
	}
	switch {
	case best.index < 0:
		return best, fault.Missing("", "there are no rows: it is empty")
	case len(best.missing) > 0:
		return best, MissingColumn(best.missing[0], best.cells)
	}
	return best, nil
}

func (c *candidate) match(wanted [][]string) {
	for i, cell := range c.cells {
		if c.cells[i] = strings.TrimSpace(cell); c.cells[i] != "" {
			c.named++
		}
	}
	for _, names := range wanted {
		if !slices.ContainsFunc(names, func(name string) bool { return IndexFold(c.cells, name) >= 0 }) {
			c.missing = append(c.missing, names)
		}
	}
}

// readings reads the row that begins lines with each of the separators.
func readings(lines []string, separators string) (candidates []candidate) {
	const tallestHeader = 8 // a cell may have line breaks in it
	if isBlank(lines[0]) {
		return nil
	}
	for _, separator := range separators {
		d := dialect{separator: separator}
		for i, part := range strings.Split(lines[0], `"`) { // the even parts are outside quotation marks
			d.spaced = d.spaced || i%2 == 0 && separator != '\t' && strings.Contains(part, string(separator)+" ")
		}
		s := splitter{dialect: d, ahead: lines[:min(tallestHeader, len(lines))]}
		if record, err := s.next(); err == nil {
			candidates = append(candidates, candidate{dialect: d, cells: record.Cells})
		}
	}
	return candidates
}

// IndexFold returns the index of name in header, in any letter case, or -1.
func IndexFold(header []string, name string) int {
	return slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(cell, name) })
}

// trimBlanks drops the blank cells at the end of a row.
func trimBlanks(cells []string) []string {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func isBlank(line string) bool { return strings.Trim(line, separators+" \r\n") == "" }

// A MissingColumnError says that a table lacks a column that it needs.
type MissingColumnError struct{ error }

func (e *MissingColumnError) Unwrap() error { return e.error }

// MissingColumn says that header has none of names.
func MissingColumn(names, header []string) error {
	const maxShown = 12
	// The paths that are tried after the usual names would only confuse.
	if i := slices.IndexFunc(names, func(name string) bool { return strings.Contains(name, ".") }); i > 0 {
		names = names[:i]
	}
	var shown []string
	for _, name := range header[:min(len(header), maxShown)] {
		shown = append(shown, fault.Quote(name))
	}
	if len(header) > maxShown {
		shown = append(shown, "…")
	}
	return &MissingColumnError{fault.Missing("", "there is no column called %s among %s", orList(names), strings.Join(shown, ", "))}
}

// orList joins names as in `"a", "b" or "c"`.
func orList(names []string) string {
	var list strings.Builder
	for i, name := range names {
		switch {
		case i > 0 && i == len(names)-1:
			list.WriteString(" or ")
		case i > 0:
			list.WriteString(", ")
		}
		list.WriteString(fault.Quote(name))
	}
	return list.String()
}
