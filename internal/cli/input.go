package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/table"
)

// inputs returns the files that names stand for, where "-" is stdin. It refuses a run whose stdout
// goes into one of them. --output may replace one only if keepsAll says that no data would be lost.
func (a *app) inputs(keepsAll bool, names ...string) ([]string, error) {
	if runtime.GOOS == "windows" { // whose shells leave patterns to the program
		names = expandPatterns(names)
	}
	output, _ := os.Stat(a.output)
	stdout, _ := a.stdout.Stat()
	for _, name := range names {
		input, _ := os.Stat(name)
		if name == "-" {
			input, _ = a.stdin.Stat()
		}
		switch {
		case name == "":
			return nil, fault.Missing("", "the name of the file is empty")
		case input == nil || !input.Mode().IsRegular():
		case os.SameFile(input, stdout):
			return nil, fault.Hint(fault.Conflict("output", "the output goes into %s, which this run reads", table.Called(name)), "give the result a file of its own")
		case os.SameFile(input, output) && !keepsAll:
			return nil, fault.Hint(fault.Conflict("output", "--output %s would replace a file that this run reads", a.output), "give the result a name of its own")
		}
	}
	return names, nil
}

// expandPatterns keeps a pattern that matches nothing, so that the error about a missing file names it.
func expandPatterns(patterns []string) (names []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern)
		if matches == nil || !isMissing(pattern) {
			matches = []string{pattern}
		}
		names = append(names, matches...)
	}
	return names
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}

// readFile parses a file, or stdin for "-".
func readFile[T any](ctx context.Context, a *app, name string, parse func(io.Reader) (T, error)) (T, error) {
	parsed, err := unlessBlocked(ctx, func() (parsed T, err error) {
		if name == "-" {
			return parse(a.stdin)
		}
		file, err := os.Open(name)
		if err != nil {
			return parsed, err
		}
		defer file.Close()
		return parse(file)
	})
	return parsed, table.Blame(name, err)
}

// unlessBlocked returns when ctx ends, even if read is waiting on a pipe or a
// terminal. It leaves read behind then, so the run must end.
func unlessBlocked[T any](ctx context.Context, read func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		value, err := read()
		done <- result{value, err}
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
