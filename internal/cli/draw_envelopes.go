package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/reckon/reckon/internal/disk/envelope"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/service"
)

// checkEnvelopes refuses, before any work, a folder that cannot be used.
func (a *app) checkEnvelopes(dir string) error {
	switch {
	case dir == "":
		return fault.Invalid("envelopes", "--envelopes needs a folder name")
	case a.output != "" && isWithin(a.output, dir):
		return fault.Hint(fault.Invalid("output", "--output %s is in the folder of envelopes", a.output), "keep the list of all pairs somewhere else")
	case isWithin(".", dir):
		return fault.Hint(fault.Invalid("envelopes", "the folder %s is in use: it holds the current one", dir), "name a new folder, such as --envelopes santa")
	}
	return envelope.Check(dir)
}

// isWithin reports whether path, as it is spelled, is dir or lies below it.
func isWithin(path, dir string) bool {
	path, pathErr := filepath.Abs(path)
	dir, dirErr := filepath.Abs(dir)
	relative, err := filepath.Rel(dir, path)
	return errors.Join(pathErr, dirErr, err) == nil && filepath.IsLocal(relative)
}

// writeEnvelopes writes a file for each giver. The pairs go to --output if that is
// given, for next year's --avoid, and never to stdout.
//
// Both are written in full before either appears. The folder appears first: of
// two runs at once only one can make it, and the other then changes nothing.
func (a *app) writeEnvelopes(ctx context.Context, dir string, r *service.Draw, answer service.DrawAnswer) error {
	envelopes := r.ToTell(answer.Drawn)
	size, err := r.Roster.LetterSize(envelopes)
	if err != nil {
		return err
	}
	letters := make([]envelope.Letter, len(envelopes))
	for i, e := range envelopes {
		letters[i] = envelope.Letter{To: e.Giver, Text: string(e.Letter())}
	}
	answer.Envelopes = len(letters)
	published := false
	publish := func(ready func() error) error {
		var readyErr error
		err := envelope.Write(ctx, dir, letters, size, func() error {
			readyErr = ready()
			return readyErr
		})
		if published = err == nil; !published && readyErr == nil {
			return &writeError{dir, err}
		}
		return err
	}
	if a.output == "" {
		err = publish(ctx.Err)
	} else {
		err = a.writeTo(ctx, func(w *bufio.Writer) error {
			return publish(func() error { return cmp.Or(a.printDraw(w, r, answer), w.Flush()) })
		})
	}
	switch {
	case err != nil && published: // the pairs could not follow
		os.RemoveAll(dir)
	case err != nil:
	case !a.json:
		a.tell("wrote %s in %s", groupedOf(int64(len(letters)), "envelope"), dir)
	case a.output == "":
		answer.Pairs = nil
		return a.writeTo(context.WithoutCancel(ctx), func(w *bufio.Writer) error { return service.WriteJSON(w, answer) })
	}
	return err
}
