package parquet

import (
	"reflect"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/format"

	"github.com/reckon/reckon/internal/table/jsonl"
)

// fieldsOf describes the fields of an object to parquet-go. Each of them may be null.
func fieldsOf(s *jsonl.Shape) (fields []parquet.Field) {
	for i, f := range s.Fields {
		fields = append(fields, field{parquet.Optional(nodeOf(f)), s.Names[i]})
	}
	return fields
}

func nodeOf(s *jsonl.Shape) parquet.Node {
	if s.Kind == jsonl.Object && len(s.Fields) == 0 {
		s.Kind = jsonl.Mixed // Parquet has no empty group
	}
	switch s.Kind {
	case jsonl.Bool:
		return parquet.Leaf(parquet.BooleanType)
	case jsonl.Int:
		if s.Unsigned {
			return parquet.Uint(64)
		}
		return parquet.Int(64)
	case jsonl.Float:
		return parquet.Leaf(parquet.DoubleType)
	case jsonl.List:
		return parquet.List(parquet.Optional(nodeOf(s.Element)))
	case jsonl.Object:
		return newGroup(fieldsOf(s))
	case jsonl.Mixed:
		return parquet.JSON()
	}
	return parquet.String()
}

// A group keeps its fields in order, where a parquet.Group would sort them.
type group struct {
	parquet.Group
	fields []parquet.Field
}

func newGroup(fields []parquet.Field) *group {
	g := &group{parquet.Group{}, fields}
	for _, f := range fields {
		g.Group[f.Name()] = f
	}
	return g
}

func (g *group) Fields() []parquet.Field { return g.fields }

// A field is a node with a name.
type field struct {
	parquet.Node
	name string
}

func (f field) Name() string { return f.name }

func (f field) Value(base reflect.Value) reflect.Value { return base.MapIndex(reflect.ValueOf(f.name)) }

// fields describes the file's columns, under new names, for a copy.
func (r *Reader) fields(names []string) []parquet.Field {
	var fields []parquet.Field
	for i, column := range r.root.children {
		fields = append(fields, field{column, names[i]})
	}
	return fields
}

// The methods below let a column that was read stand in the schema of a copy. It keeps its type, but leaves encoding
// and compression to the writer, because parquet-go cannot write all that it can read.

func (n *node) Encoding() encoding.Encoding { return nil }
func (n *node) Compression() compress.Codec { return nil }

// Type keeps the annotation that the file has. Where the file has only the older form of one, parquet-go makes up the
// newer form, and in two cases that changes the meaning: it takes the inner group of a map for a map too, and it says
// that a time is in UTC, which other readers do not assume.
func (n *node) Type() parquet.Type {
	switch n.annotation().(type) {
	case *format.MapType, *format.TimestampType, *format.TimeType:
		if !n.stated {
			return annotated{n.Column.Type(), nil}
		}
	}
	return annotated{n.Column.Type(), n.logical}
}

func (n *node) Fields() []parquet.Field {
	var fields []parquet.Field
	for _, child := range n.children {
		fields = append(fields, child)
	}
	return fields
}

// An annotated is a type with another annotation, or with none.
type annotated struct {
	parquet.Type
	logical *format.LogicalType
}

func (t annotated) LogicalType() *format.LogicalType { return t.logical }
