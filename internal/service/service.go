// Package service is what every front calls: the command, the server, the page
// and Python. Each operation is one typed [Request], which declares its options,
// knows its cost, runs, and answers in JSON. [Call] goes from a name and JSON to JSON.
//
// It opens no file and imports no front, but it holds what the fronts share: the help
// of each flag, and the limits of a shared server. Each front says in which
// [message.Style] it wants the messages of an answer, and styles a [Failure] itself.
//
// Names and JSON keys are promised to users: add one, but never rename or drop one.
package service

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
)

// A Request is one operation with its options.
type Request interface {
	// Declare sets the defaults, and names the options that change them.
	Declare(*Options)
	// Admit holds the request to the limits of a shared server, and gives its
	// cost. It does no work to speak of. Other fronts do not call it.
	Admit() (Cost, error)
	// Answer does the work and writes JSON. After an error the text is void.
	Answer(context.Context, io.Writer) error
}

// A Stream is a request that may answer with any number of lines of JSON.
type Stream interface{ Streams() bool }

// registry is filled at first use. An initializer would link every operation into
// every program, and the page has no room for that.
var registry struct {
	sync.Once
	operations map[string]func() Request
}

// operations returns a way to make each request, by the words of its command.
func operations() map[string]func() Request {
	registry.Do(func() { registry.operations = listOperations() })
	return registry.operations
}

func listOperations() map[string]func() Request {
	all := map[string]func() Request{
		"solve":        func() Request { return new(Solve) },
		"check":        func() Request { return new(Check) },
		"moves":        func() Request { return new(Moves) },
		"reach":        func() Request { return new(Reach) },
		"generate":     func() Request { return new(Generate) },
		"census":       func() Request { return new(Census) },
		"census/merge": func() Request { return new(Merge) },
		"draw":         func() Request { return new(Draw) },
		"draw/show":    func() Request { return new(DrawShow) },
		"draw/count":   func() Request { return new(DrawCount) },
	}
	for _, family := range Families() {
		set := Set{Family: family}
		all[family.Name+"/count"] = func() Request { return &Count{Set: set} }
		all[family.Name+"/list"] = func() Request { return &List{Set: set} }
		all[family.Name+"/rank"] = func() Request { return &Rank{Set: set} }
		all[family.Name+"/unrank"] = func() Request { return &Unrank{Set: set} }
		all[family.Name+"/random"] = func() Request { return &Random{Set: set} }
	}
	return all
}

// Names returns the names of the operations, in order.
func Names() []string { return slices.Sorted(maps.Keys(operations())) }

// Call does the operation called name. The body is a JSON object of its options.
func Call(ctx context.Context, name string, body []byte, w io.Writer) *Failure {
	job, failure := Parse(name, body, message.Keys)
	if failure != nil {
		return failure
	}
	return job.Run(ctx, w)
}

// A Job is a request that came as JSON.
type Job struct {
	Request Request
	Timeout time.Duration // 0 for none
	options Options
}

// Parse is the first half of [Call]. The body need not have the options that the
// caller is to fill in later.
func Parse(name string, body []byte, style message.Style, later ...string) (*Job, *Failure) {
	newRequest := operations()[name]
	if newRequest == nil {
		return nil, Explain(fault.Hint(fault.Unknown("", "there is no operation %s", fault.Quote(name)), "choose from %s", strings.Join(Names(), ", ")))
	}
	return NewJob(newRequest(), body, style, later...)
}

// NewJob is [Parse] for a caller that makes the request itself, and so links no other.
func NewJob(request Request, body []byte, style message.Style, later ...string) (*Job, *Failure) {
	job := &Job{Request: request, options: Options{Style: style}}
	job.Request.Declare(&job.options)
	job.options.Duration(&job.Timeout, "timeout", "")
	if err := job.options.decode(body, later); err != nil {
		return nil, Explain(err)
	}
	return job, nil
}

// Admit is that of the job's request.
func (j *Job) Admit() (Cost, *Failure) {
	cost, err := j.Request.Admit()
	return cost, Explain(err)
}

// Run is the second half of [Call].
func (j *Job) Run(ctx context.Context, w io.Writer) *Failure {
	if j.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, j.Timeout)
		defer cancel()
	}
	err := j.Request.Answer(ctx, w)
	if errors.Is(err, context.DeadlineExceeded) {
		return OutOfTime(j.Timeout)
	}
	return Explain(err)
}
