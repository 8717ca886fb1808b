package web

import (
	"net/http"

	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service"
)

// codeBusy is the code of a failure that may not recur if the request is sent again.
const codeBusy = "busy"

// A refusal is a failure with its status.
type refusal struct {
	status  int
	failure *service.Failure
}

func refuse(status int, err error) *refusal { return &refusal{status, service.Explain(err)} }

// refusalOf gives a failure the status of its code.
func refusalOf(failure *service.Failure) *refusal {
	status := http.StatusBadRequest
	switch failure.Code {
	case "limit":
		status = http.StatusUnprocessableEntity
	case service.Timeout:
		status, failure.Hint.Message = http.StatusServiceUnavailable, message.New("ask for less, or use the command, which has no time limit")
	case service.GaveUp:
		status = http.StatusServiceUnavailable
	case service.Cancelled: // or else the client has gone, and reads nothing
		status, failure = http.StatusServiceUnavailable, service.Fail(codeBusy, "", message.New("the server is stopping"), message.Message{})
	case service.Internal:
		status = http.StatusInternalServerError
	}
	return &refusal{status, failure}
}

// write is the one place that writes an error.
func (r *refusal) write(w http.ResponseWriter, request *http.Request) {
	if r.failure.Code == codeBusy {
		w.Header().Set("Retry-After", "2")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.status)
	service.WriteJSON(w, r.failure.In(styleFor(request)))
}

// styleFor tells the page, which translates messages by their ids, from other
// callers. Its header is no part of the promised API.
func styleFor(request *http.Request) message.Style {
	if request.Header.Get("Reckon-Messages") == "ids" {
		return message.IDs
	}
	return message.Keys
}
