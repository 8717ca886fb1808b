package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/reckon/reckon/internal/disk/atomicfile"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/record"
	"github.com/reckon/reckon/internal/service"
)

// The extensions that suit each kind of output, beside none at all.
var (
	textExtensions = []string{".txt", ".log", ".out", ".md"}
	jsonExtensions = []string{".txt", ".json", ".jsonl", ".ndjson"}
)

func extensionOf(name string) string { return strings.ToLower(filepath.Ext(name)) }

// noteMisnamed says what --output is to hold, if its name may promise something else.
func (a *app) noteMisnamed(holds string, suitable []string) {
	if extension := extensionOf(a.output); extension != "" && !slices.Contains(suitable, extension) {
		a.note(message.New("%s gets %s, whatever its name suggests", a.output, holds))
	}
}

// printAnswer works out an answer and prints it, as JSON or by text. It opens the
// output before the work, so that a bad path costs no hours.
func printAnswer[T any](ctx context.Context, a *app, work func(context.Context) (T, error), text func(io.Writer, T)) error {
	return printWith(ctx, a, work, service.WriteJSON, text)
}

// printRecord is printAnswer for an answer whose JSON has the fields of a record.
func printRecord[T any](ctx context.Context, a *app, work func(context.Context) (*T, error), keys record.Fields[T], text func(io.Writer, *T)) error {
	return printWith(ctx, a, work, keys.WriteLine, text)
}

func printWith[T any](ctx context.Context, a *app, work func(context.Context) (T, error), json func(io.Writer, T) error, text func(io.Writer, T)) error {
	return a.write(ctx, func(w *bufio.Writer) error {
		answer, err := work(ctx)
		if err != nil {
			return err
		} else if a.json {
			return json(w, answer)
		}
		text(w, answer)
		return nil
	})
}

// done stands for the work on an answer that is already there.
func done[T any](answer T) func(context.Context) (T, error) {
	return func(context.Context) (T, error) { return answer, nil }
}

// write is writeTo for text, or for JSON under --json.
func (a *app) write(ctx context.Context, print func(*bufio.Writer) error) error {
	if a.json {
		a.noteMisnamed("JSON", jsonExtensions)
	} else {
		a.noteMisnamed("plain text", textExtensions)
	}
	return a.writeTo(ctx, print)
}

// writeTo gives print the place where results go: stdout, or the --output file,
// which appears only if print returns nil. Once ctx has ended writes fail, so a
// long listing stops; to print a best-so-far, pass context.WithoutCancel.
//
// The writer keeps its first error and writeTo returns it, so print need check
// only where it would otherwise go on for long.
func (a *app) writeTo(ctx context.Context, print func(*bufio.Writer) error) error {
	var printErr error
	fill := func(to *os.File) error {
		w := bufio.NewWriterSize(&sink{ctx, to, cmp.Or(a.output, "the output"), a, isTerminal(to)}, 64<<10)
		if printErr = print(w); printErr == nil {
			printErr = w.Flush()
		}
		return printErr
	}
	if stream := a.outputStream(); stream != nil {
		return fill(stream)
	}
	err := atomicfile.Write(a.output, fill)
	if err != nil && printErr == nil {
		return &writeError{a.output, err}
	}
	return err
}

// outputStream returns stdout or stderr if results go there, under any name.
func (a *app) outputStream() *os.File {
	if a.output == "" {
		return a.stdout
	}
	output, _ := os.Stat(a.output)
	for _, stream := range []*os.File{a.stdout, a.stderr} {
		if info, _ := stream.Stat(); os.SameFile(output, info) {
			return stream
		}
	}
	return nil
}

// A sink marks the errors of a destination as failures to write.
type sink struct {
	ctx      context.Context
	to       io.Writer
	name     string
	app      *app
	terminal bool
}

func (s *sink) Write(p []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	if s.terminal {
		s.app.endProgress()
	}
	n, err := s.to.Write(p)
	if err != nil {
		return n, &writeError{s.name, err}
	}
	return n, nil
}

// A writeError is a failure to write the file called name.
type writeError struct {
	name  string
	cause error
}

func (e *writeError) Unwrap() error { return e.cause }

func (e *writeError) Error() string {
	cause := e.cause
	if path, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = path.Err // its path may be that of a temporary file
	}
	return fmt.Sprintf("could not write %s: %v", e.name, cause)
}

func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData))
}
