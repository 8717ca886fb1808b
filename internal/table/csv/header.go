package csv

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
)

const separators = ",;\t"

// NoSeparator is a character that text does not hold. A table of one column is read with it, so that a name such as
// King, Jr. needs no quotation marks.
const NoSeparator = '\uffff'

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
	named   int // cells that are not blank
	missing int // the number of wanted columns that it lacks
}

// findHeader returns the first row that has the most of the wanted columns. Of the ways to read that row, it takes the
// one with the most cells. A later row with several names is preferred to a row with only one, because a title may
// well be the word "Puzzles".
func findHeader(rows int, readings func(index int) []candidate, wanted [][]string) (candidate, error) {
	best := candidate{index: -1}
	for i := 0; i < rows && (best.missing > 0 || best.named < 2); i++ {
		for _, c := range readings(i) {
			c.index = i
			c.match(wanted)
			better := c.missing < best.missing || best.index < 0
			if c.missing == best.missing && !better {
				better = best.index == i && len(c.cells) > len(best.cells) || best.named == 1 && c.named > 1
			}
			if better {
				best = c
			}
		}
	}
	if best.index < 0 {
		return best, fault.Missing("", "there are no rows: it is empty")
	}
	return best, CheckHeader(best.cells, wanted)
}

// CheckHeader refuses a header that lacks one of the wanted columns, or has two columns under the name that is used
// for it. That is the first of its names which the header has, in any letter case. A missing column is reported first.
func CheckHeader(header []string, wanted [][]string) (err error) {
	for _, names := range wanted {
		name, i := findColumn(header, names)
		if i < 0 {
			return missingColumn(names, header)
		}
		if _, again := findColumn(header[i+1:], []string{name}); again >= 0 {
			err = fault.Hint(fault.Ambiguous("", "two columns are called %s", fault.Quote(name)), "rename one of them")
		}
	}
	return err
}

func (c *candidate) match(wanted [][]string) {
	for i, cell := range c.cells {
		if c.cells[i] = strings.TrimSpace(cell); c.cells[i] != "" {
			c.named++
		}
	}
	for _, names := range wanted {
		if _, i := findColumn(c.cells, names); i < 0 {
			c.missing++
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

// findColumn returns the first of names that header has, in any letter case, and its index there or -1.
func findColumn(header, names []string) (string, int) {
	for _, name := range names {
		if i := slices.IndexFunc(header, func(cell string) bool { return strings.EqualFold(cell, name) }); i >= 0 {
			return name, i
		}
	}
	return "", -1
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

func missingColumn(names, header []string) error {
	// Paths into nested columns are tried after the usual names, and listing them would only confuse.
	if i := slices.IndexFunc(names, func(name string) bool { return strings.Contains(name, ".") }); i > 0 {
		names = names[:i]
	}
	wanted := quoted(names[len(names)-1:])
	if len(names) > 1 {
		wanted = message.New("%s or %s", quoted(names[:len(names)-1]), wanted)
	}
	return &MissingColumnError{fault.Missing("", "there is no column called %s among %s", wanted, quoted(header))}
}

// quoted lists the first few names.
func quoted(names []string) message.Message {
	const maxShown = 12
	var shown []string
	for _, name := range names[:min(len(names), maxShown)] {
		shown = append(shown, fault.Quote(name))
	}
	if len(names) > maxShown {
		shown = append(shown, "…")
	}
	return message.Literal(strings.Join(shown, ", "))
}
