package csv

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Writer writes rows of text, none of which a spreadsheet will run. A cell
// that it might take for a formula gets an apostrophe in front, which a
// [Reader] takes off again.
type Writer struct {
	csv   *csv.Writer
	cells []string
}

// NewWriter returns a writer that puts separator, a comma as a rule,
// between cells.
func NewWriter(w io.Writer, separator rune) *Writer {
	writer := csv.NewWriter(w)
	writer.Comma = separator
	return &Writer{csv: writer}
}

// Write writes the header or a row.
func (w *Writer) Write(cells ...string) error {
	w.cells = w.cells[:0]
	for _, cell := range cells {
		if needsGuard(cell) {
			cell = "'" + cell
		}
		w.cells = append(w.cells, cell)
	}
	return w.csv.Write(w.cells)
}

// Flush writes what is still buffered and returns the first error of all.
func (w *Writer) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}

// needsGuard reports whether a spreadsheet might run a cell. It ignores leading apostrophes, so the text '=1 is written
// with one more, and unguard gives back exactly what was written.
func needsGuard(cell string) bool {
	cell = strings.TrimLeft(cell, "'")
	if strings.HasPrefix(cell, "\t") || strings.HasPrefix(cell, "\r") {
		return true
	}
	cell = strings.TrimLeftFunc(cell, unicode.IsSpace)
	switch first, _ := utf8.DecodeRuneInString(cell); first {
	case '-':
		_, err := strconv.ParseFloat(cell, 64)
		return err != nil || strings.Trim(cell, "-+.0123456789eE") != "" // a negative number stays one
	case '=', '+', '@', '＝', '＋', '－', '＠':
		return true
	}
	return false
}

// unguard takes off the apostrophe that a [Writer] puts before a formula.
func unguard(cell string) string {
	if strings.HasPrefix(cell, "'") && needsGuard(cell) {
		return cell[1:]
	}
	return cell
}
