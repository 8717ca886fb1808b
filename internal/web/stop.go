package web

import (
	"context"
	"net/http"
	"sync"
)

// When the user presses Stop, the page wants the best solution so far, which it would lose by hanging up. So it
// gives each request a random ticket, and stops the work by sending the same ticket to stopRoute.
const (
	ticketHeader = "Reckon-Ticket"
	stopRoute    = routePrefix + "page/stop"
)

// tickets holds the context.CancelFunc of each request in hand that has a ticket.
type tickets struct{ inHand sync.Map }

// enter returns the context for a request's work, and a function to call once that work is done.
func (t *tickets) enter(r *http.Request) (ctx context.Context, done func()) {
	ticket := r.Header.Get(ticketHeader)
	ctx, cancel := context.WithCancel(r.Context())
	if ticket != "" {
		t.inHand.Store(ticket, cancel)
	}
	return ctx, func() {
		t.inHand.Delete(ticket)
		cancel()
	}
}

func (t *tickets) stop(w http.ResponseWriter, r *http.Request) {
	if cancel, found := t.inHand.Load(r.Header.Get(ticketHeader)); found {
		cancel.(context.CancelFunc)()
	}
	w.WriteHeader(http.StatusNoContent)
}
