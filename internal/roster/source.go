package roster

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/reckon/reckon/internal/table/csv"
)

const (
	cellSeparators = "\t;,，"
	oneColumn      = '\uffff' // no text has it, so King, Jr. needs no quotation marks
	linesAhead     = 200      // among which the header must be
	bytesAhead     = 1 << 20
)

// A row is a record with its cells trimmed.
type row struct {
	line  int64
	cells []string // as many as were written
	text  string   // of its first line
	dialect

	continues bool // see csv.Record

	name, key string // once the columns of names are known
}

// A dialect is the way a text sets its cells apart. A sheet has none.
type dialect struct {
	separator rune
	spaced    bool // a space follows each separator
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

// used is the number of cells up to the last that is not blank.
func (r row) used() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

func (r row) filled() []string { return filled(slices.Clone(r.cells)) }

func newRow(record csv.Record, text string, d dialect) row {
	for i, cell := range record.Cells {
		record.Cells[i] = strings.TrimSpace(cell)
	}
	return row{line: record.Line, cells: record.Cells, text: text, dialect: d, continues: record.Continues}
}

// A source is a text or a sheet.
type source interface {
	// firstLines returns, for each of the first lines that is not empty, the ways to
	// read it as a row, the widest first.
	firstLines() [][]row
	size() int // in lines
	// rows yields the rows from a line on that are not empty.
	rows(from int64, d dialect) iter.Seq2[row, error]
}

type text []string

// newText drops the byte-order marks that are left where files were joined.
func newText(lines []string) text {
	for i, line := range lines {
		lines[i] = strings.TrimPrefix(line, "\ufeff")
	}
	return lines
}

func (t text) size() int { return len(t) }

// bare returns a line without the separators of empty cells at its ends.
func bare(line string) string {
	return strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '，' })
}

// separators returns those that the text may have, and the index of the line after any sep=X.
func (t text) separators() (_ string, start int) {
	if len(t) > 0 {
		if separator, ok := csv.NamedSeparator(t[0]); ok {
			return string(separator), 1
		}
	}
	return ",;\t，", 0
}

func (t text) firstLines() (lines [][]row) {
	const tallestHeader = 32 // a cell may have line breaks in it
	separators, start := t.separators()
	for i, size := start, 0; i < len(t) && len(lines) < linesAhead && size < bytesAhead; i++ {
		if bare(t[i]) == "" {
			continue
		}
		var readings []row
		for _, separator := range separators {
			d := dialect{separator, separator != '\t' && strings.Contains(t[i], string(separator)+" ")}
			r, ok := t[:min(i+tallestHeader, len(t))].rowAt(i, d)
			if ok && len(r.cells) > 1 && r.used() > 0 {
				readings = append(readings, r)
			}
		}
		slices.SortStableFunc(readings, func(a, b row) int { return len(b.cells) - len(a.cells) })
		if len(readings) == 0 {
			readings = append(readings, t.entry(i))
		}
		lines, size = append(lines, readings), size+len(t[i])
	}
	return lines
}

func (t text) rowAt(i int, d dialect) (row, bool) {
	for record, err := range csv.Split(t[i:], int64(i)+1, d.separator, d.spaced) {
		return newRow(record, bare(t[i]), d), err == nil
	}
	return row{}, false
}

// entry reads a line of a plain list, in which a stray quotation mark is no fault.
func (t text) entry(i int) row {
	line, d := bare(t[i]), dialect{separator: oneColumn}
	r, ok := text{line}.rowAt(0, d)
	if !ok {
		r = row{cells: []string{line}, text: line, dialect: d}
	}
	r.line = int64(i) + 1
	return r
}

func (t text) rows(from int64, d dialect) iter.Seq2[row, error] {
	_, start := t.separators()
	from = max(from, int64(start)+1)
	return func(yield func(row, error) bool) {
		if d.separator == oneColumn {
			for i := int(from) - 1; i < len(t); i++ {
				if bare(t[i]) == "" {
					continue
				}
				if r := t.entry(i); r.used() > 0 && !yield(r, nil) {
					return
				}
			}
			return
		}
		for record, err := range csv.Split(t[from-1:], from, d.separator, d.spaced) {
			if err != nil {
				yield(row{}, err)
				return
			}
			if r := newRow(record, bare(t[record.Line-1]), d); r.used() > 0 && r.text != "" && !yield(r, nil) {
				return
			}
		}
	}
}

type sheet []row

func newSheet(records iter.Seq2[csv.Record, error]) (s sheet, _ error) {
	cells, size := 0, 0
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		r := newRow(record, "", dialect{})
		r.text = strings.Join(r.filled(), ", ")
		switch cells, size = cells+len(r.cells), size+len(r.text); {
		case cells > maxCells:
			return nil, tooManyCells()
		case size > maxBytes:
			return nil, tooManyBytes()
		case len(s) > maxPeople+linesAhead:
			return nil, tooManyPeople()
		case r.text != "":
			s = append(s, r)
		}
	}
	return s, nil
}

func (s sheet) size() int { return len(s) }

func (s sheet) firstLines() (lines [][]row) {
	for _, r := range s[:min(len(s), linesAhead)] {
		lines = append(lines, []row{r})
	}
	return lines
}

func (s sheet) rows(from int64, _ dialect) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		for _, r := range s {
			if r.line >= from && !yield(r, nil) {
				return
			}
		}
	}
}
