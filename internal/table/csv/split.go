package csv

import (
	"io"
	"iter"
	"strings"
	"unicode"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/table/text"
)

// A Record is a row of a table.
type Record struct {
	Line  int64    // where it begins, from 1
	Cells []string // not trimmed
	// Continues says that a cell of a workbook is merged over the row above and this one. If that row is the header,
	// this one is its second half, and [JoinHeader] joins them.
	Continues bool
}

// All yields the records that next returns before io.EOF. It stops after an error.
func All(next func() (Record, error)) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		for {
			if record, err := next(); err == io.EOF || !yield(record, err) || err != nil {
				return
			}
		}
	}
}

// Split yields the records in lines, and drops the spaces that begin a cell. A record cannot go on past a line that
// has no line break. With an error comes the number of the line, and splitting goes on at the next.
func Split(lines []string, separator rune) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		s := splitter{dialect: dialect{separator, !unicode.IsSpace(separator)}, ahead: lines, line: 1}
		for {
			record, err := s.next()
			if err == io.EOF || !yield(record, err) {
				return
			} else if err != nil {
				s.ahead, s.line = lines[record.Line:], record.Line+1
			}
		}
	}
}

// maxCells bounds the memory of a record. An empty cell is one byte of a file, but takes some dozens once it is read.
const maxCells = 1 << 20

// A dialect is the way a file sets its cells apart.
type dialect struct {
	separator rune
	spaced    bool // a space follows each separator
}

// A splitter cuts lines into records. It takes the lines in ahead first, and then those of rest.
//
// It reads RFC 4180 as encoding/csv does, and also quotation marks that people type in a cell. With LazyQuotes that
// package reads Robert "Bob" Li and 12" pan too. But a cell that begins with a quoted word, as "Bob" Smith does, then
// swallows the cells after it, and a quotation mark that is never closed swallows the rest of the file without an error.
type splitter struct {
	dialect
	ahead []string
	rest  *lineScanner // may be nil
	line  int64        // the number of the next line
	width int          // the number of cells in the last record, which the next is likely to have too
}

func (s *splitter) nextLine() (line string, err error) {
	s.line++
	switch {
	case len(s.ahead) > 0:
		line, s.ahead = s.ahead[0], s.ahead[1:]
		return line, nil
	case s.rest == nil:
		return "", io.EOF
	}
	return s.rest.next()
}

func (s *splitter) next() (record Record, err error) {
	var line string
	for withoutEnd(line) == "" {
		record.Line = s.line
		if line, err = s.nextLine(); err != nil {
			return Record{}, err
		}
	}
	record.Cells = make([]string, 0, s.width)
	for more, size := true, 0; more; {
		var cell string
		if cell, line, more, err = s.cutCell(line, record.Line); err != nil {
			return record, err
		}
		record.Cells = append(record.Cells, unguard(cell))
		if size += len(cell) + 1; size > text.MaxRow {
			return record, text.RowTooLong(record.Line)
		} else if len(record.Cells) > maxCells {
			return record, fault.Limit("", "line %d has too many cells: the limit is %d", record.Line, maxCells)
		}
	}
	s.width = min(len(record.Cells), text.MaxColumns)
	return record, nil
}

// cutCell takes the first cell off a line, and reports whether more follow it. A cell that begins with a quotation mark
// goes on, past separators and line breaks, until its marks are paired. number is the line on which the record began.
func (s *splitter) cutCell(line string, number int64) (cell, rest string, more bool, err error) {
	if s.spaced {
		line = strings.TrimLeftFunc(line, unicode.IsSpace)
	}
	var above []byte // the cell's part in earlier lines
	isQuoted, marks, end := strings.HasPrefix(line, `"`), 0, 0
	for {
		var piece string
		piece, rest, more = strings.Cut(line[end:], string(s.separator))
		if marks += strings.Count(piece, `"`); !isQuoted || marks%2 == 0 {
			cell = string(above) + withoutEnd(line[:end+len(piece)])
			break
		}
		if end = len(line) - len(rest); more {
			continue
		}
		if line == withoutEnd(line) {
			return "", "", false, notClosed(number, io.EOF)
		}
		if above = append(above, line...); len(above) > text.MaxRow {
			return "", "", false, fault.Hint(text.RowTooLong(number), "look for a quotation mark that is never closed")
		}
		if line, err = s.nextLine(); err != nil {
			return "", "", false, notClosed(number, err)
		}
		end = 0
	}
	if !isQuoted {
		return cell, rest, more, nil
	}
	switch inner, closed := strings.CutSuffix(strings.TrimRight(cell[1:], " "), `"`); {
	case closed && strings.Count(inner, `"`) == 2*strings.Count(inner, `""`):
		cell = strings.ReplaceAll(inner, `""`, `"`)
	case end > 0 || above != nil:
		err = notClosed(number, io.EOF)
	}
	return cell, rest, more, err
}

func notClosed(line int64, err error) error {
	if err != io.EOF {
		return err
	}
	return fault.Hint(fault.Malformed("", "line %d has a quotation mark that is not closed at the end of its cell", line),
		`put quotation marks around the whole cell, and write those inside it twice: """Bob"" Smith"`)
}
