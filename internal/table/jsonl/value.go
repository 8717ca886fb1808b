// Package jsonl reads JSON without building it: a row or a value is a piece of
// the text that it came in.
package jsonl

import (
	"iter"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// A Value is a cell, as valid JSON. The empty Value stands for a column that
// is not there. Every cell of a CSV file is a string.
type Value string

// Null is JSON's null.
const Null Value = "null"

func (v Value) first() byte { return byteAt(string(v), 0) }

// IsString reports whether v is text.
func (v Value) IsString() bool { return v.first() == '"' }

// IsList reports whether v is a list.
func (v Value) IsList() bool { return v.first() == '[' }

// IsObject reports whether v has named parts.
func (v Value) IsObject() bool { return v.first() == '{' }

// Text returns the content of a string, nothing for null, and otherwise JSON.
func (v Value) Text() string {
	switch {
	case v == Null:
		return ""
	case !v.IsString():
		return string(v)
	}
	text := string(v[1 : len(v)-1])
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	return unescape(text)
}

func unescape(text string) string {
	var plain strings.Builder
	plain.Grow(len(text))
	code := func(at int) rune {
		n, _ := strconv.ParseUint(text[at:at+4], 16, 16)
		return rune(n)
	}
	for {
		i := strings.IndexByte(text, '\\')
		if i < 0 {
			plain.WriteString(text)
			return plain.String()
		}
		plain.WriteString(text[:i])
		if text[i+1] != 'u' {
			plain.WriteByte(escaped(text[i+1]))
			text = text[i+2:]
			continue
		}
		r, end := code(i+2), i+6
		if utf16.IsSurrogate(r) && strings.HasPrefix(text[end:], `\u`) {
			if pair := utf16.DecodeRune(r, code(end+2)); pair != utf8.RuneError {
				r, end = pair, end+6
			}
		}
		plain.WriteRune(r)
		text = text[end:]
	}
}

// escaped returns what c means after a backslash.
func escaped(c byte) byte {
	switch c {
	case 'n':
		return '\n'
	case 'r':
		return '\r'
	case 't':
		return '\t'
	case 'b':
		return '\b'
	case 'f':
		return '\f'
	}
	return c
}

// Elements yields the values in a list.
func (v Value) Elements() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		text := string(v)
		for i := skipSpace(text, 1); v.IsList() && i < len(text)-1; {
			end := skipValue(text, i, 0)
			if !yield(Value(text[i:end])) {
				return
			}
			i = skipSpace(text, skipSpace(text, end)+1)
		}
	}
}

// AppendString appends text, which is UTF-8, as a JSON string.
func AppendString(to []byte, text string) []byte {
	const hex = "0123456789abcdef"
	to = append(to, '"')
	for {
		i := skipPlain(text, 0)
		if to = append(to, text[:i]...); i == len(text) {
			return append(to, '"')
		}
		c := text[i]
		if short := strings.IndexByte("\"\\\n\r\t", c); short >= 0 {
			to = append(to, '\\', `"\nrt`[short])
		} else {
			to = append(to, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
		text = text[i+1:]
	}
}

// AppendFloat appends a number. It writes 2 as 2.0, so that it stays a float, and NaN and the infinities as strings.
func AppendFloat(to []byte, x float64, bitSize int) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return append(to, `"NaN"`...)
	case math.IsInf(x, 1):
		return append(to, `"Infinity"`...)
	case math.IsInf(x, -1):
		return append(to, `"-Infinity"`...)
	case size >= 1e16 || size < 1e-6 && size != 0:
		return strconv.AppendFloat(to, x, 'e', -1, bitSize)
	case x == math.Trunc(x):
		return strconv.AppendFloat(to, x, 'f', 1, bitSize)
	}
	return strconv.AppendFloat(to, x, 'f', -1, bitSize)
}

// KeyText returns what stands before a value in an object.
func KeyText(name string) string { return string(AppendString(nil, name)) + ":" }

// Lines yields the rows in lines. They share its memory, so none may be kept.
func Lines(lines []byte) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for line := range strings.Lines(unsafe.String(unsafe.SliceData(lines), len(lines))) {
			if !yield(Value(line)) {
				return
			}
		}
	}
}
