//go:build js && wasm

// Wasm is the service as a program for a Web Worker. It sets answer(route, body),
// which posts {share} while it works, and then {ok, text}; and cancel(), which ends that work early.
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

const (
	reportEvery = 50 * time.Millisecond
	// A browser may stretch a pause to 4 ms, so pausing this often costs at most 4% of the time.
	pauseEvery = 100 * time.Millisecond
)

func main() {
	// This is never touched. It makes the heap seem larger, so that the collector,
	// which is slow here, does not run every few hands: see BenchmarkSite.
	ballast := make([]byte, 32<<20)
	defer runtime.KeepAlive(ballast)
	var cancel context.CancelFunc = func() {}
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var ctx context.Context
		ctx, cancel = context.WithCancel(context.Background())
		go answer(ctx, args[0].String(), []byte(args[1].String())) // a call from JavaScript must not pause
		return nil
	}))
	js.Global().Set("cancel", js.FuncOf(func(js.Value, []js.Value) any {
		cancel()
		return nil
	}))
	select {}
}

func answer(ctx context.Context, route string, body []byte) {
	var text bytes.Buffer
	failure := call(ctx, route, body, &text)
	if failure != nil {
		text.Reset()
		service.WriteJSON(&text, failure.In(message.IDs)) // it cannot fail on a buffer
	}
	post(map[string]any{"ok": failure == nil, "text": text.String()})
}

// requestFor has only the page's routes, which keeps the rest out of the download.
func requestFor(route string) service.Request {
	if request := service.PageRequest(route); request != nil {
		return request
	}
	deranged := service.Set{Family: service.Families()[0]}
	return map[string]service.Request{
		"solve": new(service.Solve), "check": new(service.Check), "reach": new(service.Reach), "generate": new(service.Generate),
		"derange/count": &service.Count{Set: deranged}, "derange/random": &service.Random{Set: deranged},
		"draw": new(service.Draw), "draw/show": new(service.DrawShow),
	}[route]
}

// call keeps to the limits of a server, since a phone has no more to spare.
func call(ctx context.Context, route string, body []byte, text *bytes.Buffer) *service.Failure {
	job, failure := service.NewJob(requestFor(route), body, message.IDs)
	if failure != nil {
		return failure
	}
	if _, failure := job.Admit(); failure != nil {
		return failure
	}
	last := time.Now()
	ctx = reckon.WithProgress(ctx, func(done, total int64) {
		if time.Since(last) >= reportEvery && total > 0 {
			last = time.Now()
			post(map[string]any{"share": float64(done) / float64(total)})
		}
	})
	// The time limit is set here, because the work must look at the pausing context and not at one made from it.
	limit := job.Timeout
	if job.Timeout = 0; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	if failure = job.Run(&pausing{Context: ctx, resumed: time.Now()}, text); failure != nil && failure.Code == service.Timeout {
		return service.OutOfTime(limit)
	}
	return failure
}

// A pausing context lets the worker's event loop run now and then, when the work asks whether to go
// on. WebAssembly preempts nothing, so otherwise no timer could fire and no call of cancel could arrive.
type pausing struct {
	context.Context
	resumed, looked time.Time
	skips           int // calls of Err that are still to pass without a look at the clock
}

// Err skips the clock while calls come thick and fast. A look is a call into JavaScript, and the
// thousands of them in a hand's grid would double its time: see BenchmarkSite.
func (p *pausing) Err() error {
	const skipped = 16
	if p.skips > 0 {
		p.skips--
		return p.Context.Err()
	}
	now := time.Now()
	if now.Sub(p.looked) < time.Millisecond {
		p.skips = skipped
	}
	if p.looked = now; now.Sub(p.resumed) >= pauseEvery {
		time.Sleep(time.Millisecond)
		p.resumed = time.Now()
	}
	return p.Context.Err()
}

func post(message map[string]any) { js.Global().Call("post", message) }
