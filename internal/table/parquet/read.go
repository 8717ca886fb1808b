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
	opened  int                       // the number of row groups so far
	rows    parquet.RowReadSeekCloser // of the open group
	left    int64                     // the rows that the open group still has, by its own account
	meter   *progress.Meter

	buffer []parquet.Row
	ahead  []parquet.Row     // the rows in buffer that have not been handed over
	leaves [][]parquet.Value // for each leaf, the values of the present row that are not yet in JSON
}

// A node is a column or a part of one.
type node struct {
	*parquet.Column
	key        string // its name, as it stands before a value in JSON
	logical    *format.LogicalType
	stated     bool // the file states the logical type itself, and not just its older form
	children   []*node
	first, end int  // the range of its leaves
	wrapper    bool // the repeated group inside a list, which JSON does not show
}

// Open reads the description of a file. Reading its rows reports progress to ctx.
func Open(ctx context.Context, file io.ReaderAt, size int64) (_ *Reader, err error) {
	defer blameFile(&err)
	opened, err := parquet.OpenFile(file, size,
		parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(16<<10))
	if err != nil {
		return nil, damaged(err.Error())
	}
	r := &Reader{file: opened, meter: progress.Start(ctx, opened.NumRows()), buffer: make([]parquet.Row, 32)}
	elements := []format.SchemaElement(opened.Metadata().Schema)
	r.root = r.newNode(opened.Root(), &elements)
	r.Header = []string{}
	for _, column := range r.root.children {
		r.Header = append(r.Header, column.Name())
	}
	return r, nil
}

// HasColumnsOf reports whether two files have columns of the same names and types, pandas' own types included.
func (r *Reader) HasColumnsOf(other *Reader) bool {
	return reflect.DeepEqual(r.file.Metadata().Schema[1:], other.file.Metadata().Schema[1:]) && slices.Equal(r.pandasTypes(), other.pandasTypes())
}

func damaged(cause string) error {
	return fault.Malformed("", "this Parquet file is damaged or cut short: %s", strings.Join(strings.Fields(cause), " "))
}

// blameFile turns a panic into an error. Neither parquet-go nor the FlatBuffers library checks all that it reads, and
// nor does this package check that a value's levels fit the schema, so a damaged file can lead an index out of range.
func blameFile(err *error) {
	if recover() != nil {
		*err = damaged("its data do not match its description")
	}
}

// newNode returns the node of a column. elements is the rest of the file's schema, which lists each column before its
// parts; newNode takes the entries of this column off it.
func (r *Reader) newNode(column *parquet.Column, elements *[]format.SchemaElement) *node {
	n := &node{Column: column, key: jsonl.KeyText(jsonl.EscapeBadBytes(column.Name())), logical: column.Type().LogicalType(), first: len(r.leaves)}
	if own := &(*elements)[0].LogicalType; own.Value != nil {
		n.logical, n.stated = own, true // parquet-go drops an annotation that it does not know
	}
	*elements = (*elements)[1:]
	if column.Leaf() {
		r.leaves, r.columns = append(r.leaves, nil), append(r.columns, column)
	}
	for _, child := range column.Columns() {
		n.children = append(n.children, r.newNode(child, elements))
	}
	n.end = len(r.leaves)
	if _, isList := n.annotation().(*format.ListType); isList && n.holdsOneRepeated() {
		// In an old file the repeated group may itself be the element. These are the format's rules for telling.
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

// Use says that the next few lines of output all add to one row. It does nothing if no rows are kept.
func (o *Originals) Use(row, lines int) {
	for ; lines > 0 && len(o.rows) > 0; lines-- {
		o.used = append(o.used, o.rows[row])
	}
}

func (o *Originals) keep(row parquet.Row) {
	start := len(o.values)
	for _, v := range row {
		o.values = append(o.values, v.Clone()) // a value points into a page, whose memory is used again
	}
	o.rows = append(o.rows, o.values[start:])
}

// AppendRow appends the next row, or returns io.EOF. Unless originals is nil,
// the row is kept there too.
func (r *Reader) AppendRow(to []byte, originals *Originals) (_ []byte, err error) {
	defer blameFile(&err)
	for len(r.ahead) == 0 {
		if err := r.readAhead(); err != nil {
			return nil, err
		}
	}
	row := r.ahead[0]
	r.ahead = r.ahead[1:]
	row.Range(func(leaf int, values []parquet.Value) bool {
		r.leaves[leaf] = values
		return true
	})
	to = r.appendObject(to, r.root)
	if originals != nil {
		originals.keep(row)
	}
	return to, nil
}

func (r *Reader) readAhead() error {
	if r.rows == nil {
		if err := r.openGroup(); err != nil {
			return err
		}
	}
	n, err := r.rows.ReadRows(r.buffer)
	if err != nil && err != io.EOF {
		return damaged(err.Error())
	}
	r.ahead, r.left = r.buffer[:n], r.left-int64(n)
	r.meter.Add(int64(n))
	if n == 0 { // closing frees the pages that rows point into, so it waits until no row is left
		r.rows.Close()
		if r.rows = nil; r.left != 0 {
			return damaged("it does not have as many rows as it says")
		}
	}
	return nil
}

// openGroup opens the next row group, or returns io.EOF.
func (r *Reader) openGroup() error {
	groups := r.file.Metadata().RowGroups
	if r.opened == len(groups) {
		return io.EOF
	}
	group := r.file.RowGroups()[r.opened]
	chunks := slices.Clone(group.ColumnChunks())
	for i, chunk := range chunks {
		var err error
		if chunks[i], err = vetChunk(r.file, r.columns[i], chunk, &groups[r.opened].Columns[i].MetaData); err != nil {
			return err
		}
	}
	r.rows, r.left, r.opened = parquet.NewColumnChunkRowReader(chunks), group.NumRows(), r.opened+1
	return nil
}

// absent reports whether n is null or has no elements. If so, it skips the null that each of its leaves has for it.
func (r *Reader) absent(n *node) bool {
	if n.first < n.end && r.leaves[n.first][0].DefinitionLevel() >= n.MaxDefinitionLevel() {
		return false
	}
	for leaf := n.first; leaf < n.end; leaf++ {
		r.leaves[leaf] = r.leaves[leaf][1:]
	}
	return true
}

func (r *Reader) appendField(to []byte, n *node) []byte {
	switch {
	case n.Repeated():
		return r.appendRepeated(to, n, "[]", (*Reader).appendContent)
	case r.absent(n):
		return append(to, jsonl.Null...)
	}
	return r.appendContent(to, n)
}

// appendRepeated appends all the elements of a repeated node, between two brackets.
func (r *Reader) appendRepeated(to []byte, n *node, brackets string, element func(*Reader, []byte, *node) []byte) []byte {
	if r.absent(n) {
		return append(to, brackets...)
	}
	for mark := brackets[0]; ; mark = ',' {
		to = element(r, append(to, mark), n)
		if rest := r.leaves[n.first]; len(rest) == 0 || rest[0].RepetitionLevel() != n.MaxRepetitionLevel() {
			return append(to, brackets[1])
		}
	}
}

// appendContent appends one occurrence of a node that is known to be there.
func (r *Reader) appendContent(to []byte, n *node) []byte {
	if n.Leaf() {
		value := r.leaves[n.first][0]
		r.leaves[n.first] = r.leaves[n.first][1:]
		return appendLeaf(to, value, n.annotation())
	}
	if n.wrapper {
		return r.appendField(to, n.children[0])
	}
	if n.holdsOneRepeated() {
		switch inner := n.children[0]; n.annotation().(type) {
		case *format.ListType:
			return r.appendField(to, inner)
		case *format.MapType:
			if len(inner.children) == 2 {
				return r.appendRepeated(to, inner, "{}", (*Reader).appendEntry)
			}
		}
	}
	return r.appendObject(to, n)
}

func (r *Reader) appendObject(to []byte, n *node) []byte {
	to = append(to, '{')
	for i, child := range n.children {
		if i > 0 {
			to = append(to, ',')
		}
		to = r.appendField(append(to, child.key...), child)
	}
	return append(to, '}')
}

// appendEntry appends one key of a map, as a string whatever its type, and its value.
func (r *Reader) appendEntry(to []byte, n *node) []byte {
	start := len(to)
	if to = r.appendField(to, n.children[0]); to[start] != '"' {
		to = jsonl.AppendString(to[:start], string(to[start:]))
	}
	return r.appendField(append(to, ':'), n.children[1])
}
