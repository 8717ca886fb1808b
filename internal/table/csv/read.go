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

// Options say what to expect of a text table.
type Options struct {
	// Encoding names the encoding of text that is neither UTF-8 nor marked
	// with a byte-order mark.
	Encoding string
	// Columns tell the header from the titles above it: it has a column for
	// each entry, under any one of that entry's names.
	Columns [][]string
}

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
	next      func() (Record, error)
}

// ErrExtraCells marks a row that has more cells than the header.
var ErrExtraCells = errors.New("more cells than the header")

// NewReader reads r as far as its header.
func NewReader(r io.Reader, options Options) (*Reader, error) {
	decoded, err := text.Decode(r, options.Encoding)
	if err != nil {
		return nil, err
	}
	return ReadHeader(decoded, options)
}

// ReadHeader is NewReader for text that is UTF-8 already.
func ReadHeader(decoded io.Reader, options Options) (*Reader, error) {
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
	header, err := findHeader(len(lines), func(i int) []candidate { return readings(lines[i:], tried) }, options.Columns)
	if err != nil {
		return nil, err
	}
	if len(header.cells) == 1 {
		header.dialect = dialect{separator: noSeparator}
	}
	s := &splitter{dialect: header.dialect, ahead: lines[header.index:], rest: rest, line: int64(header.index) + 1}
	if _, err := s.next(); err != nil {
		return nil, err
	}
	r := &Reader{separator: s.separator, next: s.next, HasTitle: !isBlank(strings.Join(lines[:header.index], ""))}
	used := 0
	for record := range Split(s.ahead, s.line, s.separator, s.spaced) {
		used = max(used, len(trimBlanks(record.Cells)))
	}
	return r, r.setHeader(header.cells, used)
}

// FromRecords returns a reader of rows that are split already, as a workbook's
// are. The last call of next gives io.EOF.
func FromRecords(next func() (Record, error), columns [][]string) (*Reader, error) {
	var ahead []Record
	for size := 0; len(ahead) < maxLinesAhead && size < maxBytesAhead; {
		record, err := next()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		ahead, size = append(ahead, record), size+len(strings.Join(record.Cells, ","))
	}
	hasSecondHalf := func(i int) bool { return i+1 < len(ahead) && ahead[i+1].Continues }
	header, err := findHeader(len(ahead), func(i int) (readings []candidate) {
		if hasSecondHalf(i) {
			readings = append(readings, candidate{cells: JoinHeader(ahead[i].Cells, ahead[i+1].Cells)})
		}
		// The upper half alone is a reading too, because the lower may hold only remarks, such as "(a number)".
		return append(readings, candidate{cells: slices.Clone(ahead[i].Cells)})
	}, columns)
	if err != nil {
		return nil, err
	}
	if hasSecondHalf(header.index) {
		header.index++
	}
	ahead = ahead[header.index+1:]
	used := 0
	for _, record := range ahead {
		used = max(used, len(trimBlanks(record.Cells)))
	}
	r := &Reader{separator: ',', next: func() (record Record, err error) {
		if len(ahead) == 0 {
			return next()
		}
		record, ahead = ahead[0], ahead[1:]
		return record, nil
	}}
	// A sheet has no right edge, so all the columns that the header does not name are spare.
	return r, r.setHeader(append(header.cells, make([]string, max(text.MaxColumns-len(header.cells), 0))...), used)
}

// setHeader takes the cells up to the last that has a name or that one of the first rows uses. The others are spare.
func (r *Reader) setHeader(cells []string, used int) error {
	width := min(max(used, len(trimBlanks(cells))), len(cells))
	if width > text.MaxColumns {
		return fault.Limit("", "the header has %d columns: the limit is %d", width, text.MaxColumns)
	}
	r.Header, r.Spare = cells[:width], min(len(cells), text.MaxColumns)-width
	return nil
}

// Column returns the index of the column with the first of names that the
// header has, in any letter case, or -1. It is an error if two have that name.
func (r *Reader) Column(names ...string) (int, error) {
	for _, name := range names {
		i := IndexFold(r.Header, name)
		if i < 0 {
			continue
		}
		if IndexFold(r.Header[i+1:], name) >= 0 {
			return -1, fault.Hint(fault.Ambiguous("", "two columns are called %s", fault.Quote(name)), "rename one of them")
		}
		return i, nil
	}
	return -1, nil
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

// HoldsRows reports whether a record of text has several lines that would each be
// a whole row, as when two stray quotation marks enclose those between them.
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
