package jsonl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/table/text"
)

// A Kind is a type of JSON value.
type Kind uint8

const (
	Unknown Kind = iota // only nulls so far
	Bool
	Int
	Float
	String
	List
	Object
	Mixed // no one type holds all the values, so they stay JSON
)

// An object with more keys than maxFields is taken for a dictionary, and stays JSON. So does a value that is nested
// deeper than deepestShape.
const maxFields, deepestShape = 200, 16

// A Shape is the type of a column, or of a part of one.
type Shape struct {
	Kind Kind

	// These describe whole numbers.
	negative bool // one of them is below 0
	Long     bool // one is past 2^53, so a float would round it
	Unsigned bool // one is 2^63 or more
	OrText   bool // if text comes among them, they all become text

	Element *Shape // of a list

	Names   []string // of an object's fields, in order of appearance
	Fields  []*Shape
	index   map[string]int
	members []Member // kept only for its memory, as is values
	values  []Value
}

// ShapeOf returns the shape of one value.
func ShapeOf(value Value) *Shape {
	shape := new(Shape)
	new(Survey).admit(shape, value, 0)
	return shape
}

// Add gives an object one more field.
func (s *Shape) Add(name string, field *Shape) {
	if s.index == nil {
		s.index = map[string]int{}
	}
	s.Kind, s.index[name] = Object, len(s.Fields)
	s.Names, s.Fields = append(s.Names, name), append(s.Fields, field)
}

// Arrange returns the values of an object in the order of the shape's fields, with an empty Value for each that the
// object lacks. They are valid until the next call. It also reports whether the shape has a field for every member.
func (s *Shape) Arrange(object Value) (values []Value, fits bool) {
	s.members, fits = AppendMembers(s.members[:0], string(object))
	s.values = slices.Grow(s.values[:0], len(s.Fields))[:len(s.Fields)]
	clear(s.values)
	for i, m := range s.members {
		if name := m.Key.Text(); i >= len(s.Names) || s.Names[i] != name {
			var known bool
			if i, known = s.index[name]; !known {
				return s.values, false
			}
		}
		s.values[i] = m.Value
	}
	return s.values, fits
}

// A Survey finds the narrowest shape that holds, unchanged, all the rows that it is given.
type Survey struct {
	Row   *Shape
	names int // the number of fields at all depths
}

// Admit widens the shape to hold row.
func (v *Survey) Admit(row Value) error {
	if v.admitMembers(v.Row, row, 0); len(v.Row.Fields) > text.MaxColumns {
		return fault.Limit("", "the rows have too many different columns for a table: the limit is %d", text.MaxColumns)
	}
	return nil
}

func (v *Survey) admitMembers(s *Shape, object Value, depth int) {
	s.members, _ = AppendMembers(s.members[:0], string(object))
	for _, m := range s.members {
		name := m.Key.Text()
		i, known := s.index[name]
		if !known {
			if v.names++; depth > 0 && (len(s.Fields) == maxFields || v.names > text.MaxColumns) {
				*s = Shape{Kind: Mixed}
				return
			}
			i = len(s.Fields)
			s.Add(strings.Clone(name), new(Shape)) // without the copy, the name would keep a whole batch in memory
		}
		v.admit(s.Fields[i], m.Value, depth+1)
	}
}

func (v *Survey) admit(s *Shape, value Value, depth int) {
	if s.Kind == Mixed || value == Null {
		return
	}
	found := s.kindOf(value)
	switch {
	case depth > deepestShape:
		s.Kind = Mixed
	case s.Kind == Unknown || s.Kind == Int && found == Float:
		s.Kind = found
	case s.Kind != found && (s.Kind != Float || found != Int):
		s.Kind = Mixed
	}
	switch {
	case s.Kind == Float && s.Long, s.negative && s.Unsigned:
		s.Kind = Mixed
	case s.Kind == Object:
		v.admitMembers(s, value, depth)
	case s.Kind == List:
		if s.Element == nil {
			s.Element = new(Shape)
		}
		for element := range value.Elements() {
			v.admit(s.Element, element, depth+1)
		}
	}
}

// kindOf returns the kind of a value. If that is a whole number, it also notes its sign and size in s.
func (s *Shape) kindOf(value Value) Kind {
	switch value.first() {
	case '"':
		return String
	case '[':
		return List
	case '{':
		return Object
	case 't', 'f':
		return Bool
	}
	text := string(value)
	if strings.ContainsAny(text, ".eENI") {
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			return Mixed
		}
		return Float
	}
	digits, negative := strings.CutPrefix(text, "-")
	size, err := strconv.ParseUint(digits, 10, 64)
	if err != nil || negative && size > 1<<63 {
		return Mixed
	}
	s.negative = s.negative || negative
	s.Long = s.Long || size > 1<<53
	s.Unsigned = s.Unsigned || !negative && size >= 1<<63
	return Int
}
