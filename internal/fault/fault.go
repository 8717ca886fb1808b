// Package fault builds the errors that blame the input.
//
// A reason is one line, in lower case and without a full stop, that names the
// cause and the value at fault. A hint says what to do about it. Both are messages,
// and package message has the rules for their formats.
//
// Each constructor gives its error the code of its own name. The field is the
// input at fault, or empty if no single one is.
package fault

import (
	"strconv"

	"github.com/reckon/reckon"
	"github.com/reckon/reckon/internal/message"
)

// Missing reports input that is needed and is absent or empty.
func Missing(field, format string, args ...any) error {
	return blame("missing", field, message.New(format, args...))
}

// Unknown reports a name that stands for nothing.
func Unknown(field, format string, args ...any) error {
	return blame("unknown", field, message.New(format, args...))
}

// Conflict reports inputs that are good apart but not together.
func Conflict(field, format string, args ...any) error {
	return blame("conflict", field, message.New(format, args...))
}

// Ambiguous reports input that can be read in more than one way.
func Ambiguous(field, format string, args ...any) error {
	return blame("ambiguous", field, message.New(format, args...))
}

// Malformed reports text or a file that is not of the form it should have.
func Malformed(field, format string, args ...any) error {
	return blame("malformed", field, message.New(format, args...))
}

// Invalid reports a value that is well formed but makes no sense.
func Invalid(field, format string, args ...any) error {
	return blame("invalid", field, message.New(format, args...))
}

// Limit reports input that is past a stated limit.
func Limit(field, format string, args ...any) error {
	return blame("limit", field, message.New(format, args...))
}

func blame(code, field string, reason message.Message) error {
	return newError(code, field, reason, message.Message{})
}

func newError(code, field string, reason, hint message.Message) *reckon.InputError {
	err := &reckon.InputError{Code: code, Field: field, Reason: reason.String(), Hint: hint.String(), Limit: code == "limit"}
	message.Attach(err, reason, hint)
	return err
}

// Hint adds the likely fix to an error from this package. It returns any other
// error, or nil, as it is.
func Hint(err error, format string, args ...any) error {
	input, ok := err.(*reckon.InputError)
	if !ok {
		return err
	}
	reason, _ := message.Of(input)
	return newError(input.Code, input.Field, reason, message.New(format, args...))
}

// Reword gives an error from this package another reason, and keeps its code, field
// and hint. The error itself may be one of the arguments: Reword(err, "line %d: %v", 7, err).
// It returns any other error, or nil, as it is.
func Reword(err error, format string, args ...any) error {
	input, ok := err.(*reckon.InputError)
	if !ok {
		return err
	}
	_, hint := message.Of(input)
	return newError(input.Code, input.Field, message.New(format, args...), hint)
}

// Blame lays an error from this package at another field. It returns any other
// error, or nil, as it is.
func Blame(field string, err error) error {
	input, ok := err.(*reckon.InputError)
	if !ok {
		return err
	}
	blamed := *input
	blamed.Field = field
	return &blamed
}

// Quote makes a user's text fit in a one-line message: quoted, with control
// characters escaped, and cut short if it is long.
func Quote(text string) string {
	const maxRunes = 48
	count := 0
	for i := range text {
		if count++; count > maxRunes {
			return strconv.Quote(text[:i] + "…")
		}
	}
	return strconv.Quote(text)
}
