//go:build js && wasm

// Wasm is the service as a program for a Web Worker. It sets answer(route, body),
// which posts {share} while it works, and then {ok, text}.
package main

import (
	"bytes"
	"context"
	"runtime"
	"syscall/js"
	"time"

	"github.com/reckon/reckon"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service"
)

const reportEvery = 50 * time.Millisecond

func main() {
	// This is never touched. It makes the heap seem larger, so that the collector,
	// which is slow here, does not run every few hands: see BenchmarkSite.
	ballast := make([]byte, 32<<20)
	defer runtime.KeepAlive(ballast)
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer(args[0].String(), []byte(args[1].String()))
		return nil
	}))
	select {}
}

func answer(route string, body []byte) {
	var text bytes.Buffer
	failure := call(route, body, &text)
	if failure != nil {
		text.Reset()
		service.WriteJSON(&text, failure.In(message.IDs)) // it cannot fail on a buffer
	}
	post(map[string]any{"ok": failure == nil, "text": text.String()})
}

// requestFor has only the page's routes, which keeps the rest out of the download.
func requestFor(route string) service.Request {
	deranged := service.Set{Family: service.Families()[0]}
	return map[string]service.Request{
		"solve": new(service.Solve), "check": new(service.Check), "reach": new(service.Reach), "generate": new(service.Generate),
		"moves": new(service.Moves), "derange/count": &service.Count{Set: deranged}, "derange/random": &service.Random{Set: deranged},
		"draw": new(service.Draw), "draw/show": new(service.DrawShow),
	}[route]
}

// call keeps to the limits of a server, since a phone has no more to spare.
func call(route string, body []byte, text *bytes.Buffer) *service.Failure {
	job, failure := service.NewJob(requestFor(route), body, message.IDs)
	if failure != nil {
		return failure
	}
	if _, failure := job.Admit(); failure != nil {
		return failure
	}
	last := time.Now()
	ctx := reckon.WithProgress(context.Background(), func(done, total int64) {
		if time.Since(last) >= reportEvery && total > 0 {
			last = time.Now()
			post(map[string]any{"share": float64(done) / float64(total)})
		}
	})
	limit := job.Timeout
	if limit == 0 {
		return job.Run(ctx, text)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	job.Timeout = 0
	if failure = job.Run(punctual{ctx}, text); failure != nil && failure.Code == service.Timeout {
		return service.OutOfTime(limit)
	}
	return failure
}

// A punctual context looks at the clock when it is asked. WebAssembly preempts
// nothing, so the timer of a deadline cannot fire while the work goes on.
type punctual struct{ context.Context }

func (p punctual) Err() error {
	if deadline, _ := p.Deadline(); time.Now().After(deadline) {
		<-p.Done()
	}
	return p.Context.Err()
}

func post(message map[string]any) { js.Global().Call("postMessage", message) }
