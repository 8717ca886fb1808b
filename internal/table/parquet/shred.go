package parquet

import (
	"fmt"
	"strconv"
	"unsafe"

	"github.com/parquet-go/parquet-go"

	"github.com/reckon/reckon/internal/table/jsonl"
)

// A shredder cuts a JSON object into the values of Parquet's leaves, each with the two levels that [Reader] explains.
type shredder struct {
	columns   *jsonl.Shape
	firstLeaf int               // the leaves before it are those of a file that is copied
	leaves    [][]parquet.Value // the values of the row so far, for each leaf of the file
	misfit    *misfit
}

// A misfit is a value that its column has no type for.
type misfit struct {
	shape *jsonl.Shape
	leaf  int
	value jsonl.Value
}

func (m *misfit) Error() string {
	return fmt.Sprintf("%.100s does not fit its column in Parquet", m.value)
}

// newShredder returns a shredder for columns, which are the last in a file that has this many leaves.
func newShredder(columns *jsonl.Shape, leaves int) shredder {
	return shredder{columns: columns, firstLeaf: leaves - leafCount(columns), leaves: make([][]parquet.Value, leaves)}
}

func leafCount(shape *jsonl.Shape) (count int) {
	switch shape.Kind {
	case jsonl.List:
		return leafCount(shape.Element)
	case jsonl.Object:
		for _, field := range shape.Fields {
			count += leafCount(field)
		}
		return count
	}
	return 1
}

// appendRow appends the values of an object, in the order of their leaves.
func (s *shredder) appendRow(row parquet.Row, object jsonl.Value) (parquet.Row, *misfit) {
	s.shredFields(s.columns, object, place{leaf: s.firstLeaf})
	for leaf := s.firstLeaf; leaf < len(s.leaves); leaf++ {
		row, s.leaves[leaf] = append(row, s.leaves[leaf]...), s.leaves[leaf][:0]
	}
	return row, s.misfit
}

// A place is where a value goes: its first leaf, its levels so far, and the number of lists that it is in.
type place struct{ leaf, repetition, definition, lists int }

func (s *shredder) shredFields(shape *jsonl.Shape, object jsonl.Value, at place) (fits bool) {
	values, fits := shape.Arrange(object)
	for i, value := range values {
		s.shred(shape.Fields[i], value, at)
		at.leaf += leafCount(shape.Fields[i])
	}
	return fits
}

func (s *shredder) shred(shape *jsonl.Shape, value jsonl.Value, at place) {
	if value == "" || value == jsonl.Null {
		s.fillWithNull(shape, at)
		return
	}
	at.definition++
	var fits bool
	switch shape.Kind {
	case jsonl.Object:
		fits = s.shredFields(shape, value, at)
	case jsonl.List:
		inner, empty := place{at.leaf, at.repetition, at.definition + 1, at.lists + 1}, true
		for element := range value.Elements() {
			s.shred(shape.Element, element, inner)
			inner.repetition, empty = inner.lists, false
		}
		if fits = value.IsList(); empty {
			s.fillWithNull(shape, at)
		}
	default:
		var v parquet.Value
		v, fits = leafValue(shape, value)
		s.leaves[at.leaf] = append(s.leaves[at.leaf], v.Level(at.repetition, at.definition, at.leaf))
	}
	if !fits {
		s.misfit = &misfit{shape, at.leaf, value}
	}
}

// fillWithNull gives a null to every leaf of a shape.
func (s *shredder) fillWithNull(shape *jsonl.Shape, at place) {
	for leaf, end := at.leaf, at.leaf+leafCount(shape); leaf < end; leaf++ {
		s.leaves[leaf] = append(s.leaves[leaf], parquet.NullValue().Level(at.repetition, at.definition, leaf))
	}
}

// leafValue converts a value to the type of its leaf. A leaf of text holds any value.
func leafValue(shape *jsonl.Shape, value jsonl.Value) (_ parquet.Value, fits bool) {
	switch text := string(value); {
	case shape.Kind == jsonl.Bool:
		return parquet.BooleanValue(text == "true"), text == "true" || text == "false"
	case shape.Kind == jsonl.Int && shape.Unsigned:
		n, err := strconv.ParseUint(text, 10, 64)
		return parquet.Int64Value(int64(n)), err == nil
	case shape.Kind == jsonl.Int:
		n, err := strconv.ParseInt(text, 10, 64)
		return parquet.Int64Value(n), err == nil
	case shape.Kind == jsonl.Float:
		x, err := strconv.ParseFloat(text, 64)
		return parquet.DoubleValue(x), err == nil
	case shape.Kind == jsonl.Mixed:
		return byteArray(text), true
	}
	return byteArray(value.Text()), true
}

// byteArray does not copy the text, because parquet-go only reads a value and makes its own copy.
func byteArray(text string) parquet.Value {
	return parquet.ByteArrayValue(unsafe.Slice(unsafe.StringData(text), len(text)))
}
