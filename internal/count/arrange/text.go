package arrange

import (
	"slices"
	"strconv"
)

// A Format says how an arrangement is written as a line.
type Format struct {
	Before, Between, After string   // After ends the line
	N                      int      // how many labels there are
	Names                  []string // the text of each label; if nil, its number from 1
}

// Append appends the line of one arrangement.
func (f *Format) Append(text []byte, labels []int) []byte {
	text = slices.Grow(text, f.roomFor(labels))
	return f.appendTail(append(text, f.Before...), labels)
}

// roomFor returns a length that the line of the labels does not pass.
func (f *Format) roomFor(labels []int) int {
	room := len(f.Before) + len(labels)*len(f.Between) + len(f.After)
	if f.Names == nil {
		return room + len(labels)*f.widest()
	}
	for _, label := range labels {
		room += len(f.Names[label])
	}
	return room
}

// widest returns the length of the longest label.
func (f *Format) widest() (width int) {
	for rest := f.N; f.Names == nil && rest > 0; rest /= 10 {
		width++
	}
	for _, name := range f.Names {
		width = max(width, len(name))
	}
	return width
}

// appendTail appends the last labels of a line, and its end.
func (f *Format) appendTail(text []byte, labels []int) []byte {
	for place, label := range labels {
		text = f.appendLabel(text, label, place == len(labels)-1)
	}
	return append(text, f.After...)
}

func (f *Format) appendLabel(text []byte, label int, isLast bool) []byte {
	switch number := label + 1; {
	case f.Names != nil:
		text = append(text, f.Names[label]...)
	case number < 10:
		text = append(text, '0'+byte(number))
	case number < 100:
		text = append(text, '0'+byte(number)/10, '0'+byte(number)%10)
	default:
		text = strconv.AppendInt(text, int64(number), 10)
	}
	if !isLast {
		text = append(text, f.Between...)
	}
	return text
}
