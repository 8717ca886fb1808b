package service

import (
	"context"
	"errors"
	"time"

	"github.com/reckon/reckon"
	"github.com/reckon/reckon/draw"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/message"
)

// A Failure is an error as the fronts give it.
type Failure struct {
	Message message.Said `json:"error"`
	Code    string       `json:"code"` // that of a reckon.InputError, or one of those below
	Field   string       `json:"field,omitempty"`
	Hint    message.Said `json:"hint,omitzero"`
}

// The codes of failures that do not blame the input.
const (
	Impossible = "impossible" // there is nothing to draw from
	Timeout    = "timeout"
	GaveUp     = "gave_up"
	Cancelled  = "cancelled"
	Internal   = "internal"
)

// Fail returns a failure in the command's style. The hint may be zero.
func Fail(code, field string, reason, hint message.Message) *Failure {
	return &Failure{message.Flags.Say(reason), code, field, message.Flags.Say(hint)}
}

func (f *Failure) Error() string { return f.Message.String() }

// In returns the failure in the style of another front.
func (f *Failure) In(style message.Style) *Failure {
	return &Failure{style.Say(f.Message.Message), f.Code, f.Field, style.Say(f.Hint.Message)}
}

// Explain describes an error. It returns nil for nil.
func Explain(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok || err == nil {
		return failure
	}
	reason, hint := message.Of(err)
	if input, ok := errors.AsType[*reckon.InputError](err); ok {
		_, hint = message.Of(input)
		return Fail(input.Code, input.Field, reason, hint)
	}
	switch {
	case errors.Is(err, context.Canceled):
		return Fail(Cancelled, "", message.New("interrupted"), hint)
	case errors.Is(err, game.ErrGaveUp):
		return Fail(GaveUp, "", message.New("the search gave up: it did not make the target, but there may be a way"),
			message.New("with %s it goes on for as long as that allows", message.Option("timeout")))
	case errors.Is(err, draw.ErrGaveUp):
		return Fail(GaveUp, "", message.New("the search gave up: it found no draw, but one may exist"), message.New("try another seed, or loosen the rules"))
	}
	return Fail(Internal, "", reason, hint)
}

// OutOfTime describes the end of a time limit.
func OutOfTime(limit time.Duration) *Failure {
	return Fail(Timeout, "", message.New("out of time after %v", limit), message.Message{})
}
