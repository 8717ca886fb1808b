package table

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"unsafe"

	"github.com/reckon/reckon/internal/table/jsonl"
	"github.com/reckon/reckon/internal/table/text"
)

// Cells takes the cells of a row, in the order of their columns.
type Cells struct {
	text   []byte   // JSON Lines, of which the last is still open
	keys   []string // of the columns, as they stand before a value
	filled int      // the number of those columns that the open row has a cell for

	members       []jsonl.Member // of the input row, if its cells were copied
	start, copied int            // where in text the open row began, and where the cells from the input ended
	repeats       int            // the number of further rows that Spread made of it

	// Rows nearly always have the names of the row before, so what those are renamed to is remembered.
	names   []string
	renamed []Value // a new key for each of names, or the empty Value if it keeps its own
}

func newCells(columns []Column) *Cells {
	c := new(Cells)
	for _, column := range columns {
		c.keys = append(c.keys, jsonl.KeyText(column.Name))
	}
	return c
}

func (c *Cells) startRow() {
	c.start, c.text, c.filled, c.repeats = len(c.text), append(c.text, '{'), 0, 0
}

// Spread lets an [Extension] answer one row with several, one for each part of a list that is in the row. Each new row
// has the input's cells, with its part in place of the list, and then the cells that fill gives. A copy of Parquet
// keeps the whole list, so that the column keeps its type. The Extension must not return an error afterwards.
func (c *Cells) Spread(list Value, parts []Value, fill func(part int)) {
	before, after, found := c.around(list)
	c.text = c.text[:c.start]
	for i, part := range parts {
		if i > 0 {
			c.endRow()
		}
		if c.text = append(c.text, before...); found {
			c.text = append(append(c.text, part...), after...)
		}
		c.filled, c.repeats = 0, i
		fill(i)
	}
}

// around returns the copied cells before and after a value that was taken from the input row. The value is known by
// its place in memory, since another column may have the same text. One that was decoded from a string is not found.
func (c *Cells) around(value Value) (before, after string, found bool) {
	address := func(v Value) uintptr { return uintptr(unsafe.Pointer(unsafe.StringData(string(v)))) }
	copied, at := string(c.text[c.start:c.copied]), len("{")
	for i, m := range c.members {
		at += len(cmp.Or(c.renamed[i], m.Key)) + len(":")
		if offset := address(value) - address(m.Value); offset < uintptr(len(m.Value)) {
			at += int(offset)
			return copied[:at], copied[at+len(value):], true
		}
		at += len(m.Value) + len(",")
	}
	return copied, "", false
}

// endRow closes the row. Every cell is followed by a comma, and the brace takes the place of the last.
func (c *Cells) endRow() { c.text = append(c.text[:len(c.text)-1], '}', '\n') }

// copy puts in the cells of an input row, and renames those whose names the added columns take.
func (c *Cells) copy(row *Row, added []Column) {
	if !slices.Equal(row.Names, c.names) {
		c.names, c.renamed = c.names[:0], c.renamed[:0]
		for i, name := range makeWay(row.Names, added) {
			c.names, c.renamed = append(c.names, strings.Clone(row.Names[i])), append(c.renamed, "")
			if name != row.Names[i] {
				c.renamed[i] = Value(jsonl.AppendString(nil, name))
			}
		}
	}
	text := c.text
	for i, m := range row.Members {
		if c.renamed[i] != "" {
			m.Key = c.renamed[i]
		}
		text = append(append(append(append(text, m.Key...), ':'), m.Value...), ',')
	}
	c.text, c.members = text, row.Members
}

// Append fills the next cell with the JSON that value appends. That must be one line, and null or like the column.
func (c *Cells) Append(value func(text []byte) []byte) {
	c.text = append(value(append(c.text, c.keys[c.filled]...)), ',')
	c.filled++
}

// A Writer writes new rows: fill a cell for each column, then call EndRow.
type Writer struct {
	*Cells
	sink sink
}

// NewWriter returns a writer of one or more columns.
func NewWriter(w io.Writer, format Format, columns []Column) *Writer {
	writer := &Writer{newCells(columns), newSink(w, format, withColumns(new(jsonl.Shape), columns), nil)}
	writer.startRow()
	return writer
}

// EndRow ends a row and begins the next.
func (w *Writer) EndRow() (err error) {
	if w.endRow(); len(w.text) >= text.BufferSize {
		err = w.sink.Write(w.text, nil)
		w.text = w.text[:0]
	}
	w.startRow()
	return err
}

// Close writes the rows that are still buffered, and the end of the file.
func (w *Writer) Close() error {
	defer w.sink.Discard()
	if err := w.sink.Write(w.text[:len(w.text)-1], nil); err != nil {
		return err
	}
	return w.sink.Close()
}

func isTaken(name string, added []Column) bool {
	return slices.ContainsFunc(added, func(c Column) bool { return strings.EqualFold(c.Name, name) })
}

// makeWay returns the names that the input's columns have in the output. A name that an added column takes gets
// input_ in front, as often as is needed to make it new. Two names that differ only in case still differ afterwards.
func makeWay(names []string, added []Column) []string {
	renamed := slices.Clone(names)
	var used map[string]bool
	for i, name := range names {
		if !isTaken(name, added) {
			continue
		}
		if used == nil {
			used = map[string]bool{}
			for _, other := range names {
				used[strings.ToLower(other)] = true
			}
		}
		for used[strings.ToLower(renamed[i])] {
			renamed[i] = "input_" + renamed[i]
		}
	}
	return renamed
}
