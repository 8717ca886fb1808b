// Package csv reads and writes tables whose cells are separated by commas,
// semicolons or tabs.
package csv

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/table/text"
)

// A Reader reads a table whose cells are separated by commas, semicolons or
// tabs. It skips titles and empty rows, and undoes the guard that a [Writer]
// puts before a formula.
type Reader struct {
	Header   []string // trimmed; a name may be empty, or there twice
	HasTitle bool     // there is text above the header

	// Spreadsheets often save nameless columns on the right. Spare is the number of those that the first rows leave
	// empty. They are not in Header, but a later row may use them.
	Spare int

	separator rune
	ahead     []Record // read, but not yet returned
	rest      func() (Record, error)
}

// ErrExtraCells marks a row that has more cells than the header.
var ErrExtraCells = errors.New("more cells than the header")

// NewReader reads UTF-8 text as far as its header. The wanted columns tell the header from the titles above it: the
// header has a column for each entry, under any one of that entry's names.
func NewReader(decoded io.Reader, wanted [][]string) (*Reader, error) {
	rest := newLineScanner(decoded)
	lines, err := rest.take(maxLinesAhead, maxBytesAhead)
	if err != nil {
		return nil, err
	}
	tried := separators
	if len(lines) > 0 {
		if separator, ok := NamedSeparator(lines[0]); ok {
			tried, lines[0] = string(separator), ""
		}
	}
	header, err := findHeader(len(lines), func(i int) []candidate { return readings(lines[i:], tried) }, wanted)
	if err != nil {
		return nil, err
	}
	if len(header.cells) == 1 {
		header.dialect = dialect{separator: NoSeparator}
	}
	s := &splitter{dialect: header.dialect, ahead: lines[header.index:], rest: rest, line: int64(header.index) + 1}
	if _, err := s.next(); err != nil {
		return nil, err
	}
	ahead, err := readAhead(s.next)
	if err != nil {
		return nil, err
	}
	r := &Reader{separator: s.separator, ahead: ahead, rest: s.next, HasTitle: !isBlank(strings.Join(lines[:header.index], ""))}
	return r, r.setHeader(header.cells)
}

// readAhead returns the first records.
func readAhead(next func() (Record, error)) (ahead []Record, _ error) {
	size := 0
	for record, err := range All(next) {
		ahead, size = append(ahead, record), size+len(strings.Join(record.Cells, ","))
		if err != nil || len(ahead) == maxLinesAhead || size >= maxBytesAhead {
			return ahead, err
		}
	}
	return ahead, nil
}

// FromRecords returns a reader of rows that are split already, as a workbook's
// are. The last call of next gives io.EOF.
func FromRecords(next func() (Record, error), wanted [][]string) (*Reader, error) {
	ahead, err := readAhead(next)
	if err != nil {
		return nil, err
	}
	hasSecondHalf := func(i int) bool { return i+1 < len(ahead) && ahead[i+1].Continues }
	header, err := findHeader(len(ahead), func(i int) (readings []candidate) {
		if hasSecondHalf(i) {
			readings = append(readings, candidate{cells: JoinHeader(ahead[i].Cells, ahead[i+1].Cells)})
		}
		// The upper half alone is a reading too, because the lower may hold only remarks, such as "(a number)".
		return append(readings, candidate{cells: slices.Clone(ahead[i].Cells)})
	}, wanted)
	if err != nil {
		return nil, err
	}
	if hasSecondHalf(header.index) {
		header.index++
	}
	r := &Reader{separator: ',', ahead: ahead[header.index+1:], rest: next}
	// A sheet has no right edge, so all the columns that the header does not name are spare.
	return r, r.setHeader(append(header.cells, make([]string, max(text.MaxColumns-len(header.cells), 0))...))
}

// setHeader takes the cells up to the last that has a name or that one of the first rows uses. The others are spare.
func (r *Reader) setHeader(cells []string) error {
	width := len(trimBlanks(cells))
	for _, record := range r.ahead {
		width = max(width, min(len(trimBlanks(record.Cells)), len(cells)))
	}
	if width > text.MaxColumns {
		return fault.Limit("", "the header has %d columns: the limit is %d", width, text.MaxColumns)
	}
	r.Header, r.Spare = cells[:width], min(len(cells), text.MaxColumns)-width
	return nil
}

func (r *Reader) next() (record Record, _ error) {
	if len(r.ahead) == 0 {
		return r.rest()
	}
	record, r.ahead = r.ahead[0], r.ahead[1:]
	return record, nil
}

// Read returns the next row that is not empty, or io.EOF. The record has a cell for each name in Header, and for as
// many spare columns as it uses. A row with more cells is returned with ErrExtraCells, and with the surplus joined to
// its last cell. Reading can go on after that error, whose text does not name the line.
func (r *Reader) Read() (Record, error) {
	for {
		record, err := r.next()
		if err != nil {
			return Record{}, err
		}
		filled := len(trimBlanks(record.Cells))
		if filled == 0 {
			continue
		}
		width := max(len(r.Header), min(filled, len(r.Header)+r.Spare))
		if filled > width {
			record.Cells[width-1] = strings.Join(record.Cells[width-1:], string(r.separator))
			err = fmt.Errorf("%w (%d, not %d): put quotation marks around a cell that has %q in it",
				ErrExtraCells, filled, width, string(r.separator))
		}
		for len(record.Cells) < width {
			record.Cells = append(record.Cells, "")
		}
		record.Cells = record.Cells[:width]
		return record, err
	}
}

// HoldsRows reports whether a record has several lines, each with enough separators to be a whole row. That happens
// when two stray quotation marks turn the rows between them into one cell.
func (r *Reader) HoldsRows(record Record) bool {
	if len(r.Header) < 2 || !slices.ContainsFunc(record.Cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
		return false
	}
	for line := range strings.Lines(strings.Join(record.Cells, string(r.separator))) {
		if cells := strings.Count(line, string(r.separator)) + 1; cells < len(r.Header) || cells > len(r.Header)+r.Spare {
			return false
		}
	}
	return true
}
