// Package pipe is the front for Python: package service over a child process's
// stdin and stdout. Both ends are of one release, so the protocol is not promised.
//
// A request is a number of groups, and then each group: a number of parts, the
// length of each, and their bytes. The first group is the operation's name and its
// options as JSON. Any others are chunks of a batch (rows.go), so that one is worked
// on while Python makes the next.
//
// The answer is frames, each a kind, a length and bytes. All numbers are 64 bits,
// little-endian.
package pipe

import (
	"bufio"
	"context"
	"io"
	"strings"

	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service"
)

// Serve answers one request at a time. When in ends, as it does if the parent
// dies, it stops whatever it is working on.
func Serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	requests, w := make(chan request), &frameWriter{out: out}
	go func() { stop(readRequests(ctx, bufio.NewReader(in), requests)) }()
	for {
		select {
		case groups := <-requests:
			w.begin()
			w.end(answer(ctx, groups, w))
		case <-ctx.Done():
			if err := context.Cause(ctx); err != io.EOF {
				return err
			}
			return nil
		}
	}
}

func answer(ctx context.Context, groups request, w io.Writer) *service.Failure {
	first, ok := <-groups
	if !ok {
		return service.Explain(errNotRequest)
	}
	name, options := first[0], []byte(first[1])
	if cap(groups) == 1 {
		return service.Call(ctx, name, options, w)
	}
	name, onlyVerdicts := strings.CutSuffix(name, "/verdict")
	job, failure := service.Parse(name, options, message.Keys, "target", "tiles", "answer")
	if failure != nil {
		return failure
	}
	job.Request = &rows{job.Request, groups, onlyVerdicts}
	return job.Run(ctx, w)
}
