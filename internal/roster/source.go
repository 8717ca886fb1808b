package roster

import (
	"bytes"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/names"
	"github.com/reckon/reckon/internal/table/csv"
)

// A source is held in memory, so it has limits.
const (
	maxBytes = 64 << 20
	maxLines = 4_000_000 // a million pairs, with wishes of several lines
	maxCells = 10_000_000

	linesAhead, bytesAhead = 200, 1 << 20 // the header must be among these
)

// oneColumn is the separator of a list. No text has it, so a line is one cell.
const oneColumn = '\uffff'

// A Source is the lines of a text, or the rows of a sheet.
type Source struct {
	// IsTable says that even with one column it is a table, as a .csv file is, and so usually has a header.
	IsTable bool

	data       []byte // of a text, until it is cut into lines
	encoding   string
	lines      []string
	sheet      []row
	separators []rune // that it may have, the likeliest first; a sheet has only 0
}

// FromText reads a text. The encoding may be empty.
func FromText(text io.Reader, encoding string) (*Source, error) {
	data, err := io.ReadAll(io.LimitReader(text, maxBytes+1))
	if len(data) > maxBytes {
		err = tooManyBytes()
	}
	return &Source{data: data, encoding: encoding}, err
}

// cutIntoLines decodes a text, and finds the separators that it may have.
func (s *Source) cutIntoLines() (err error) {
	if max(bytes.Count(s.data, []byte("\n")), bytes.Count(s.data, []byte("\r"))) > maxLines {
		return fault.Limit("", "it is past the limit of %d lines", maxLines)
	}
	if s.lines, err = csv.Lines(bytes.NewReader(s.data), s.encoding); len(s.lines) == 0 {
		return err
	}
	s.data = nil
	for i, line := range s.lines {
		s.lines[i] = strings.TrimPrefix(line, "\ufeff") // these marks are left where files were joined
	}
	if separator, ok := csv.NamedSeparator(s.lines[0]); ok {
		s.IsTable, s.separators, s.lines[0] = true, []rune{separator}, ""
		return nil
	}
	for _, separator := range []string{"\t", ";", ",", "，"} {
		if slices.ContainsFunc(s.lines, func(line string) bool { return strings.Contains(line, separator) }) {
			s.separators = append(s.separators, []rune(separator)...)
		}
	}
	s.separators = append(s.separators, oneColumn)
	return nil
}

// FromSheet reads the rows of a workbook.
func FromSheet(records iter.Seq2[csv.Record, error]) (*Source, error) {
	s, cells, size := &Source{IsTable: true, separators: []rune{0}}, 0, 0
	for record, err := range records {
		if err != nil {
			return nil, err
		}
		r := newRow(record, "", 0)
		r.text = strings.Join(r.filled(), ", ")
		switch cells, size = cells+len(r.cells), size+len(r.text); {
		case cells > maxCells:
			return nil, tooManyCells()
		case size > maxBytes:
			return nil, tooManyBytes()
		case r.text != "":
			s.sheet = append(s.sheet, r)
		}
	}
	return s, nil
}

func tooManyBytes() error { return fault.Limit("", "it is past the limit of %d MB", maxBytes>>20) }

func tooManyCells() error {
	return fault.Limit("", "the table is past the limit of %d cells", maxCells)
}

// A row is a record with its cells trimmed.
type row struct {
	line      int64
	text      string   // of its first line
	cells     []string // up to the last that is not blank
	written   int      // the number of its cells, blank or not
	separator rune
	continues bool // as in csv.Record

	name, key string // once the columns of names are known
}

func newRow(record csv.Record, text string, separator rune) row {
	used := 0
	for i, cell := range record.Cells {
		if record.Cells[i] = strings.TrimSpace(cell); record.Cells[i] != "" {
			used = i + 1
		}
	}
	cells := record.Cells[:used]
	if cap(cells) > 2*used+32 { // a spreadsheet may save thousands of empty columns
		cells = slices.Clone(cells)
	}
	return row{line: record.Line, text: text, cells: cells, written: len(record.Cells), separator: separator, continues: record.Continues}
}

func (r row) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func (r row) filled() []string { return filled(slices.Clone(r.cells)) }

func (r row) fullness() int { return count(r.cells, func(cell string) bool { return cell != "" }) }

func (r row) isWide() bool { return len(r.cells) > 1 && r.fullness() > 1 }

func (r row) called(name string) row {
	r.name, r.key = name, names.Key(name)
	return r
}

// filled returns the texts that are not empty. It reuses the slice.
func filled(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// bare returns a line without the separators of empty cells at its ends.
func bare(line string) string {
	return strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' || r == '，' })
}

// head returns the first rows. It reads each line by itself, so that a stray
// quotation mark in a title cannot swallow the header.
func (s *Source) head(separator rune) (rows []row) {
	if separator == 0 {
		return s.sheet[:min(len(s.sheet), linesAhead)]
	}
	for i, size := 0, 0; i < len(s.lines) && len(rows) < linesAhead && size < bytesAhead; i++ {
		if r := s.rowAt(i, separator); len(r.cells) > 0 {
			rows, size = append(rows, r), size+len(s.lines[i])
		}
	}
	return rows
}

// rowAt reads the row that begins with a line. If that cannot be split, it is one cell.
func (s *Source) rowAt(i int, separator rune) row {
	const tallest = 32 // a heading may have line breaks in it
	text, lines := bare(s.lines[i]), s.lines[i:min(i+tallest, len(s.lines))]
	if text == "" {
		return row{}
	} else if separator == oneColumn {
		lines = []string{text}
	}
	if separator != oneColumn || text[0] == '"' || text[0] == '\'' {
		for record, err := range csv.Split(lines, int64(i)+1, separator, isSpaced(text, separator)) {
			if err == nil {
				return newRow(record, text, separator)
			}
		}
	}
	return newRow(csv.Record{Line: int64(i) + 1, Cells: []string{text}}, text, separator)
}

func isSpaced(line string, separator rune) bool {
	return separator != '\t' && strings.Contains(line, string(separator)+" ")
}

// rowsFrom yields first, which is a row of the head, and the later rows that are not empty.
func (s *Source) rowsFrom(first row) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		switch first.separator {
		case 0:
			for _, r := range s.sheet {
				if r.line >= first.line && !yield(r, nil) {
					return
				}
			}
		case oneColumn:
			for i := int(first.line) - 1; i < len(s.lines); i++ {
				if r := s.rowAt(i, oneColumn); len(r.cells) > 0 && !yield(r, nil) {
					return
				}
			}
		default:
			for record, err := range csv.Split(s.lines[first.line-1:], first.line, first.separator, isSpaced(first.text, first.separator)) {
				if err != nil {
					yield(row{}, err)
					return
				}
				if r := newRow(record, bare(s.lines[record.Line-1]), first.separator); len(r.cells) > 0 && r.text != "" && !yield(r, nil) {
					return
				}
			}
		}
	}
}

// heads returns the head as it is read with each separator. It refuses a source that is empty.
func (s *Source) heads() (heads [][]row, err error) {
	if s.separators == nil {
		if err := s.cutIntoLines(); err != nil {
			return nil, err
		}
	}
	for _, separator := range s.separators {
		if head := s.head(separator); len(head) > 0 {
			heads = append(heads, head)
		}
	}
	if heads == nil {
		err = fault.Missing("", "there are no rows: it is empty")
	}
	return heads, err
}

// widest returns the head in which most rows have several cells filled.
func widest(heads [][]row) []row {
	return slices.MaxFunc(heads, func(a, b []row) int { return count(a, row.isWide) - count(b, row.isWide) })
}

func count[T any](list []T, test func(T) bool) (n int) {
	for _, item := range list {
		if test(item) {
			n++
		}
	}
	return n
}
