package web

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service"
)

const routePrefix = "/api/v1/"

// The limits of every route. Those of one route are its request's, in package service.
const (
	maxBody     = 1 << 20
	maxRequests = 512 // being read, waiting, running or being answered
	maxWait     = 3 * time.Second

	// Long answers that wait for their clients share maxUnread bytes. Short ones
	// do not count, so that clients who never read cannot hold them up.
	maxUnread      = 64 << 20
	maxShortAnswer = 64 << 10
)

// An api is the handler of all routes.
type api struct {
	routes              []string
	requests, unread    *semaphore.Weighted
	lanes               [service.Large + 1]lane
	patience, timeLimit time.Duration // for waiting and for working
	tickets             tickets
}

func newAPI(timeLimit time.Duration) *api {
	return &api{
		routes:   service.Names(),
		requests: semaphore.NewWeighted(maxRequests), unread: semaphore.NewWeighted(maxUnread), lanes: newLanes(),
		patience: maxWait, timeLimit: timeLimit,
	}
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if refused := a.answer(w, r); refused != nil {
		refused.write(w, r)
	}
}

func (a *api) answer(w http.ResponseWriter, r *http.Request) *refusal {
	name, isAPI := strings.CutPrefix(r.URL.Path, routePrefix)
	switch {
	case !isAPI || !slices.Contains(a.routes, name) && service.PageRequest(name) == nil:
		return refuse(http.StatusNotFound, fault.Hint(fault.Unknown("", "there is no route %s", fault.Quote(r.URL.Path)),
			"the routes are %s", routePrefix+strings.Join(a.routes, ", "+routePrefix)))
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", http.MethodPost)
		return refuse(http.StatusMethodNotAllowed, fault.Hint(fault.Invalid("", "this route takes POST, not %s", fault.Quote(r.Method)), "send a JSON object as the body"))
	case !a.requests.TryAcquire(1):
		return busy(message.New("other requests"))
	}
	defer a.requests.Release(1)

	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return refuse(http.StatusRequestEntityTooLarge, fault.Limit("", "the request is past the limit of %d MB", maxBody>>20))
	} else if err != nil {
		return refuse(http.StatusBadRequest, fault.Malformed("", "the body did not arrive whole"))
	}
	job, failure := parse(name, body, styleFor(r))
	if failure != nil {
		return refusalOf(failure)
	}
	var answer answerBuffer
	stream, _ := job.Request.(service.Stream)
	answer.isStream = stream != nil && stream.Streams()
	ctx, done := a.tickets.enter(r)
	defer done()
	if refused := a.run(ctx, job, &answer); refused != nil {
		return refused
	}
	defer a.unread.Release(answer.charge())

	contentType := "application/json"
	if answer.isStream {
		contentType = "application/x-ndjson"
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(answer.text)))
	w.Write(answer.text) // if this fails, there is nobody left to tell
	return nil
}

func parse(route string, body []byte, style message.Style) (*service.Job, *service.Failure) {
	if request := service.PageRequest(route); request != nil {
		return service.NewJob(request, body, style)
	}
	return service.Parse(route, body, style)
}

// run does a job in its lane, and finds its answer room among the unread.
// The client's context ends when the client has gone, or has asked for the work to stop.
func (a *api) run(client context.Context, job *service.Job, answer *answerBuffer) *refusal {
	cost, failure := job.Admit()
	if failure != nil {
		return refusalOf(failure)
	}
	lane := a.lanes[cost]
	if refused := lane.enter(client, a.patience); refused != nil {
		return refused
	}
	defer lane.leave()
	job.Timeout = min(cmp.Or(job.Timeout, a.timeLimit), a.timeLimit)
	if failure := job.Run(client, answer); failure != nil {
		return refusalOf(failure)
	}
	if answer.charge() > 0 && !a.unread.TryAcquire(answer.charge()) {
		return busy(message.New("answers that have not been read"))
	}
	return nil
}

// An answerBuffer holds an answer until it is known to be whole.
type answerBuffer struct {
	text     []byte
	isStream bool // and so has no end of its own
}

func (b *answerBuffer) Write(p []byte) (int, error) {
	if b.isStream && len(b.text)+len(p) > service.MaxAnswer {
		return 0, fault.Hint(fault.Limit("", "the answer would be past the server's limit of %d MB", service.MaxAnswer>>20), "ask for fewer lines, or use the command")
	}
	b.text = append(b.text, p...)
	return len(p), nil
}

// charge is the answer's share of maxUnread. A longer one needs it all.
func (b *answerBuffer) charge() int64 {
	if len(b.text) <= maxShortAnswer {
		return 0
	}
	return min(int64(cap(b.text)), maxUnread)
}
