// Package record describes a result once, as a list of fields. The JSON of the command,
// the API and Python, and the columns of a file, are all written from that list.
//
// Fields append their own JSON. With encoding/json, writing a verdict would take longer
// than reaching it.
package record

import (
	"io"
	"slices"
	"strconv"
	"unsafe"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/table/jsonl"
)

// A Field is one key of a result of type T, or one column of a file of such results.
type Field[T any] struct {
	Name string
	// Like is a JSON value of the field's type that has all of its parts. It gives a
	// column its type in Parquet.
	Like string
	// Append appends the field's value as JSON.
	Append func(text []byte, result *T) []byte

	present func(*T) bool // nil if an object always has the key
}

// OnlyIf returns a field whose key is left out of an object unless present holds.
func (f Field[T]) OnlyIf(present func(*T) bool) Field[T] {
	f.present = present
	return f
}

// Named returns the field under another name.
func (f Field[T]) Named(name string) Field[T] {
	f.Name = name
	return f
}

// Fields are the keys of an object, or the columns of a row, in order.
type Fields[T any] []Field[T]

// Get returns the field with a name, which must be there.
func (fields Fields[T]) Get(name string) Field[T] {
	return fields[slices.IndexFunc(fields, func(f Field[T]) bool { return f.Name == name })]
}

// Pick returns the fields with some names, in the order of those names.
func (fields Fields[T]) Pick(names ...string) Fields[T] {
	picked := make(Fields[T], len(names))
	for i, name := range names {
		picked[i] = fields.Get(name)
	}
	return picked
}

// AppendLine appends a result as one line of JSON.
func (fields Fields[T]) AppendLine(text []byte, result *T) []byte {
	return append(fields.appendObject(text, result), '\n')
}

// WriteLine writes a result as one line of JSON.
func (fields Fields[T]) WriteLine(w io.Writer, result *T) error {
	_, err := w.Write(fields.AppendLine(make([]byte, 0, 512), result))
	return err
}

func (fields Fields[T]) appendObject(text []byte, result *T) []byte {
	separator := byte('{')
	for i := range fields {
		if f := &fields[i]; f.present == nil || f.present(result) {
			text = f.Append(append(append(append(text, separator, '"'), f.Name...), '"', ':'), result)
			separator = ','
		}
	}
	return append(text, '}')
}

func (fields Fields[T]) like() string {
	like, separator := "", "{"
	for _, f := range fields {
		like, separator = like+separator+jsonl.KeyText(f.Name)+f.Like, ","
	}
	return like + "}"
}

// A Type is a kind of value, with the way to write it.
type Type[V any] struct {
	like   string
	append func([]byte, V) []byte
}

// Of returns a field that always has a value.
func Of[T, V any](name string, kind Type[V], value func(*T) V) Field[T] {
	return Field[T]{Name: name, Like: kind.like, Append: func(text []byte, result *T) []byte { return kind.append(text, value(result)) }}
}

// OrNull returns a field that is null where value reports false.
func OrNull[T, V any](name string, kind Type[V], value func(*T) (V, bool)) Field[T] {
	return Field[T]{Name: name, Like: kind.like, Append: func(text []byte, result *T) []byte {
		if v, ok := value(result); ok {
			return kind.append(text, v)
		}
		return append(text, jsonl.Null...)
	}}
}

// Within makes the fields of a part into fields of the whole. They are null where
// part returns nil.
func Within[T, Part any](fields Fields[Part], part func(*T) *Part) Fields[T] {
	lifted := make(Fields[T], len(fields))
	for i, f := range fields {
		lifted[i] = OrNull(f.Name, Type[*Part]{f.Like, f.Append}, func(result *T) (*Part, bool) {
			p := part(result)
			return p, p != nil
		})
	}
	return lifted
}

// The types of single values.
var (
	Text  = Type[string]{`""`, jsonl.AppendString}
	Bool  = Type[bool]{"true", strconv.AppendBool}
	Int   = Type[int]{"0", func(text []byte, n int) []byte { return strconv.AppendInt(text, int64(n), 10) }}
	Int64 = Type[int64]{"0", func(text []byte, n int64) []byte { return strconv.AppendInt(text, n, 10) }}
	Float = Type[float64]{"0.5", func(text []byte, x float64) []byte { return jsonl.AppendFloat(text, x, 64) }}
	// A Number is a JSON number if it is whole, and otherwise a string such as "-8/3".
	Number = Type[expr.Value]{"0", appendNumber}
	// A Message is a string, or for the page an object.
	Message = Type[message.Said]{`""`, appendMessage}
)

func appendNumber(text []byte, v expr.Value) []byte {
	if v.Den == 1 {
		return strconv.AppendInt(text, v.Num, 10)
	}
	return jsonl.AppendString(text, v.String())
}

func appendMessage(text []byte, said message.Said) []byte {
	if said.Style != message.IDs {
		english := said.AppendEnglish(make([]byte, 0, 128))
		return jsonl.AppendString(text, unsafe.String(unsafe.SliceData(english), len(english))) // a copy would allocate
	}
	object, _ := said.MarshalJSON() // it has only strings, and so cannot fail
	return append(text, object...)
}

// Object returns the type of an object with some fields.
func Object[T any](fields Fields[T]) Type[*T] { return Type[*T]{fields.like(), fields.appendObject} }

// List returns the type of a list of values. A nil slice is an empty list.
func List[V any](element Type[V]) Type[[]V] {
	return listOf(element.like, func(text []byte, v *V) []byte { return element.append(text, *v) })
}

// Objects returns the type of a list of objects with some fields.
func Objects[T any](fields Fields[T]) Type[[]T] { return listOf(fields.like(), fields.appendObject) }

func listOf[V any](like string, appendOne func([]byte, *V) []byte) Type[[]V] {
	return Type[[]V]{"[" + like + "]", func(text []byte, list []V) []byte {
		text = append(text, '[')
		for i := range list {
			if i > 0 {
				text = append(text, ',')
			}
			text = appendOne(text, &list[i])
		}
		return append(text, ']')
	}}
}
