// Package parquet turns the rows of a Parquet file into JSON objects, and back.
package parquet

import (
	"context"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/progress"
	"github.com/reckon/reckon/internal/table/jsonl"
)

// A Reader turns Parquet rows into JSON objects.
//
// Parquet stores a row as the values of its leaves, each with two levels: the
// definition level counts the optional and repeated nodes above the leaf that
// are there, and the repetition level tells at which repeated node the value
// begins a new element. A leaf has a value, if only a null, in every row.
type Reader struct {
	Header []string

	file    *parquet.File
	root    *node
	columns []*parquet.Column         // the leaves
	opened  int                       // row groups
	rows    parquet.RowReadSeekCloser // of the open group
	count   int64
	due     int64 // what count must be when the open group ends
	meter   *progress.Meter

	buffer []parquet.Row
	ahead  []parquet.Row     // of buffer, read but not yet handed over
	leaves [][]parquet.Value // what is left of the row, for each leaf
}

// A node is a column or a part of one.
type node struct {
	*parquet.Column
	key        string
	logical    *format.LogicalType
	stated     bool // the file has logical, and not just its older form
	children   []*node
	first, end int  // its leaves
	wrapper    bool // the repeated group inside a list, which JSON does not show
}

// Open reads the description of a file. Reading its rows reports progress to ctx.
func Open(ctx context.Context, file io.ReaderAt, size int64) (r *Reader, err error) {
	defer blameFile(&err)
	opened, err := parquet.OpenFile(file, size,
		parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(16<<10))
	if err != nil {
		return nil, damaged(err.Error())
	}
	s := &Reader{file: opened, meter: progress.Start(ctx, opened.NumRows()), buffer: make([]parquet.Row, 32)}
	elements := []format.SchemaElement(opened.Metadata().Schema)
	s.root = s.newNode(opened.Root(), &elements)
	s.Header = []string{}
	for _, column := range s.root.children {
		s.Header = append(s.Header, column.Name())
	}
	return s, nil
}

// HasColumnsOf reports whether the two files have the same names and types, for pandas too.
func (s *Reader) HasColumnsOf(other *Reader) bool {
	return reflect.DeepEqual(s.file.Metadata().Schema[1:], other.file.Metadata().Schema[1:]) && slices.Equal(s.pandasTypes(), other.pandasTypes())
}

func damaged(cause string) error {
	return fault.Malformed("", "this Parquet file is damaged or cut short: %s", strings.Join(strings.Fields(cause), " "))
}

// blameFile recovers from the panics with which parquet-go meets some
// damaged files, and from levels that do not fit the schema.
func blameFile(err *error) {
	if recover() != nil {
		*err = damaged("its data do not match its description")
	}
}

// newNode takes the column's own entry, and those of its parts, off elements.
func (s *Reader) newNode(column *parquet.Column, elements *[]format.SchemaElement) *node {
	n := &node{Column: column, key: jsonl.KeyText(jsonl.EscapeBadBytes(column.Name())), logical: column.Type().LogicalType(), first: len(s.leaves)}
	if own := &(*elements)[0].LogicalType; own.Value != nil {
		n.logical, n.stated = own, true // parquet-go drops those that it has no type for
	}
	*elements = (*elements)[1:]
	if column.Leaf() {
		s.leaves, s.columns = append(s.leaves, nil), append(s.columns, column)
	}
	for _, child := range column.Columns() {
		n.children = append(n.children, s.newNode(child, elements))
	}
	n.end = len(s.leaves)
	if _, isList := n.annotation().(*format.ListType); isList && n.holdsOneRepeated() {
		// The format's rules for old files, where the repeated group may itself be the element.
		inner := n.children[0]
		inner.wrapper = len(inner.children) == 1 && !inner.children[0].Repeated() && inner.Name() != "array" && inner.Name() != n.Name()+"_tuple"
	}
	return n
}

func (n *node) annotation() format.LogicalTypeValue {
	if n.logical == nil {
		return nil
	}
	return n.logical.Value
}

func (n *node) holdsOneRepeated() bool { return len(n.children) == 1 && n.children[0].Repeated() }

// Originals are rows as their file has them, for a [Writer] that copies it.
type Originals struct {
	rows   []parquet.Row
	values []parquet.Value // the memory of rows
	used   []parquet.Row   // one for each line that is written
}

// Reset forgets the rows, and keeps their memory.
func (o *Originals) Reset() { o.rows, o.values, o.used = o.rows[:0], o.values[:0], o.used[:0] }

// Use says that so many of the next lines add to a row, if rows are kept.
func (o *Originals) Use(row, lines int) {
	for ; lines > 0 && len(o.rows) > 0; lines-- {
		o.used = append(o.used, o.rows[row])
	}
}

func (o *Originals) keep(row parquet.Row) {
	start := len(o.values)
	for _, v := range row {
		o.values = append(o.values, v.Clone()) // or it could point into a page that is used again
	}
	o.rows = append(o.rows, o.values[start:])
}

// AppendRow appends the next row, or returns io.EOF. Unless originals is nil,
// the row is kept there too.
func (s *Reader) AppendRow(to []byte, originals *Originals) (_ []byte, err error) {
	defer blameFile(&err)
	for len(s.ahead) == 0 {
		if err := s.readAhead(); err != nil {
			return nil, err
		}
	}
	row := s.ahead[0]
	s.ahead = s.ahead[1:]
	row.Range(func(leaf int, values []parquet.Value) bool {
		s.leaves[leaf] = values
		return true
	})
	to = s.appendObject(to, s.root)
	if originals != nil {
		originals.keep(row)
	}
	return to, nil
}

func (s *Reader) readAhead() error {
	if s.rows == nil {
		if err := s.openGroup(); err != nil {
			return err
		}
	}
	n, err := s.rows.ReadRows(s.buffer)
	if err != nil && err != io.EOF {
		return damaged(err.Error())
	}
	s.ahead, s.count = s.buffer[:n], s.count+int64(n)
	s.meter.Add(int64(n))
	if n == 0 { // not sooner, since closing frees the pages that the rows point into
		s.rows.Close()
		if s.rows = nil; s.count != s.due {
			return damaged("it has not as many rows as it says")
		}
	}
	return nil
}

// openGroup opens the next row group, or returns io.EOF.
func (s *Reader) openGroup() error {
	groups := s.file.Metadata().RowGroups
	for s.opened < len(groups) && isEmpty(&groups[s.opened]) {
		s.opened++
	}
	if s.opened == len(groups) {
		return io.EOF
	}
	group := s.file.RowGroups()[s.opened]
	chunks := slices.Clone(group.ColumnChunks())
	for i, chunk := range chunks {
		var err error
		if chunks[i], err = vetChunk(s.file, s.columns[i], chunk, &groups[s.opened].Columns[i].MetaData); err != nil {
			return err
		}
	}
	s.rows, s.due, s.opened = parquet.NewColumnChunkRowReader(chunks), s.due+group.NumRows(), s.opened+1
	return nil
}

// isEmpty holds for the group that Arrow writes for a table of no rows, which
// parquet-go cannot read.
func isEmpty(group *format.RowGroup) bool {
	return group.NumRows == 0 && !slices.ContainsFunc(group.Columns, func(c format.ColumnChunk) bool { return c.MetaData.NumValues != 0 })
}

// absent reports whether n is null or has no elements, and if so passes over it.
func (s *Reader) absent(n *node) bool {
	if n.first < n.end && s.leaves[n.first][0].DefinitionLevel() >= n.MaxDefinitionLevel() {
		return false
	}
	for leaf := n.first; leaf < n.end; leaf++ {
		s.leaves[leaf] = s.leaves[leaf][1:]
	}
	return true
}

func (s *Reader) appendField(to []byte, n *node) []byte {
	switch {
	case n.Repeated():
		return s.appendRepeated(to, n, "[]", (*Reader).appendContent)
	case s.absent(n):
		return append(to, jsonl.Null...)
	}
	return s.appendContent(to, n)
}

func (s *Reader) appendRepeated(to []byte, n *node, brackets string, element func(*Reader, []byte, *node) []byte) []byte {
	if s.absent(n) {
		return append(to, brackets...)
	}
	for mark := brackets[0]; ; mark = ',' {
		to = element(s, append(to, mark), n)
		if rest := s.leaves[n.first]; len(rest) == 0 || rest[0].RepetitionLevel() != n.MaxRepetitionLevel() {
			return append(to, brackets[1])
		}
	}
}

func (s *Reader) appendContent(to []byte, n *node) []byte {
	if n.Leaf() {
		value := s.leaves[n.first][0]
		s.leaves[n.first] = s.leaves[n.first][1:]
		return appendLeaf(to, value, n.annotation())
	}
	if n.wrapper {
		return s.appendField(to, n.children[0])
	}
	if n.holdsOneRepeated() {
		switch inner := n.children[0]; n.annotation().(type) {
		case *format.ListType:
			return s.appendField(to, inner)
		case *format.MapType:
			if len(inner.children) == 2 {
				return s.appendRepeated(to, inner, "{}", (*Reader).appendEntry)
			}
		}
	}
	return s.appendObject(to, n)
}

func (s *Reader) appendObject(to []byte, n *node) []byte {
	to = append(to, '{')
	for i, child := range n.children {
		if i > 0 {
			to = append(to, ',')
		}
		to = s.appendField(append(to, child.key...), child)
	}
	return append(to, '}')
}

// appendEntry appends one key of a map, as a string whatever its type, and its value.
func (s *Reader) appendEntry(to []byte, n *node) []byte {
	start := len(to)
	if to = s.appendField(to, n.children[0]); to[start] != '"' {
		to = jsonl.AppendString(to[:start], string(to[start:]))
	}
	return s.appendField(append(to, ':'), n.children[1])
}
