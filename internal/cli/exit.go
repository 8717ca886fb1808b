package cli

import (
	"context"
	"errors"

	"github.com/reckon/reckon/internal/disk/scratch"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service"
)

// Exit statuses.
const (
	statusDone        = 0
	statusNo          = 1
	statusBadInput    = 2
	statusUnfinished  = 3
	statusInterrupted = 130
)

// errNo ends a run whose printed result already says "no".
var errNo = &service.Failure{Code: service.Impossible}

// exitStatus prints an error, and picks the status.
func (a *app) exitStatus(err error) int {
	if err == nil || isClosedPipe(err) {
		return statusDone
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = service.OutOfTime(a.timeout)
	}
	failure, status := service.Explain(err), statusBadInput
	_, unwritten := errors.AsType[*writeError](err)
	_, noScratch := errors.AsType[*scratch.Error](err)
	switch {
	case failure.Code == service.Impossible:
		status = statusNo
	case failure.Code == service.Cancelled:
		status = statusInterrupted
	case failure.Code == service.Timeout, failure.Code == service.GaveUp, unwritten:
		status = statusUnfinished
	case noScratch:
		status, failure.Hint.Message = statusUnfinished, message.New("TMPDIR names the folder for it")
	}
	if !failure.Message.IsZero() {
		a.tell("reckon: %s", failure.Message)
	}
	if !failure.Hint.IsZero() {
		a.tell("hint: %s", failure.Hint)
	}
	return status
}
