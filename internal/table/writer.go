package table

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/table/jsonl"
	"github.com/reckon/reckon/internal/table/text"
)

// Cells takes the cells of a row, in the order of their columns.
type Cells struct {
	text   []byte // JSON Lines, the last still open
	keys   []string
	filled int

	start, copied int // where in text the row began, and where its input cells ended
	repeats       int

	names   []string // of the last row, which the next has too as a rule
	renamed []Value  // their new keys, where they need one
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

// Spread lets an [Extension] answer one row with a row for each of the parts of a
// list. Each has the input's cells, with its part in place of the list, and then
// those that fill gives. A copy of Parquet keeps the list, and so its type.
// The Extension must not fail afterwards.
func (c *Cells) Spread(list Value, parts []Value, fill func(part int)) {
	others := strings.Split(string(c.text[c.start:c.copied]), ":"+string(list))
	c.text = c.text[:c.start]
	for i, part := range parts {
		if i > 0 {
			c.endRow()
		}
		c.text = append(c.text, strings.Join(others, ":"+string(part))...)
		c.filled, c.repeats = 0, i
		fill(i)
	}
}

// endRow writes over the comma that follows every cell.
func (c *Cells) endRow() { c.text = append(c.text[:len(c.text)-1], '}', '\n') }

// copy puts in the cells of row, with names that make way for added.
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
	c.text = text
}

// key returns the text with the next column's name added.
func (c *Cells) key() []byte {
	c.filled++
	return append(c.text, c.keys[c.filled-1]...)
}

// Null leaves the next cell empty.
func (c *Cells) Null() { c.text = append(c.key(), "null,"...) }

// String fills the next cell, of a String column.
func (c *Cells) String(text string) { c.text = append(jsonl.AppendString(c.key(), text), ',') }

// Int fills the next cell, of an Int column.
func (c *Cells) Int(n int64) { c.text = append(strconv.AppendInt(c.key(), n, 10), ',') }

// Float fills the next cell, of a Float column, with a finite number.
func (c *Cells) Float(x float64) { c.text = append(jsonl.AppendFloat(c.key(), x, 64), ',') }

// JSON fills the next cell with one line of JSON that is of the column's type.
func (c *Cells) JSON(value []byte) { c.text = append(append(c.key(), value...), ',') }

// Append fills the next cell with the JSON that value appends, which is of the column's type.
func (c *Cells) Append(value func(text []byte) []byte) { c.text = append(value(c.key()), ',') }

// Ints fills the next cell, of an Ints column.
func (c *Cells) Ints(list []int64) {
	c.text = append(c.key(), '[')
	for i, n := range list {
		if i > 0 {
			c.text = append(c.text, ',')
		}
		c.text = strconv.AppendInt(c.text, n, 10)
	}
	c.text = append(c.text, "],"...)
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
