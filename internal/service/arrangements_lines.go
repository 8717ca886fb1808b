package service

import (
	"cmp"
	"context"
	"io"
	"iter"
	"strings"

	"github.com/reckon/reckon/internal/count/arrange"
	"github.com/reckon/reckon/internal/fault"
)

// format returns the form of the set's lines. It writes JSON too, for which encoding/json is too slow.
func (s *Set) format(asJSON bool) (*arrange.Format, error) {
	format := &arrange.Format{Between: " ", After: "\n", N: int(s.N), Names: s.kinds}
	if s.isWord {
		format.Between = ""
	}
	if !asJSON {
		return format, nil
	}
	if s.N >= 1<<53 {
		return nil, fault.Limit("n", "n = %d is too large for JSON, whose numbers stay below 2^53", s.N)
	}
	format.Before, format.Between, format.After, format.Names = `{"arrangement":[`, ",", "]}\n", nil
	for _, item := range s.kinds {
		var name strings.Builder
		WriteJSON(&name, item) // a string into memory cannot fail
		format.Names = append(format.Names, strings.TrimSuffix(name.String(), "\n"))
	}
	return format, nil
}

// printable returns the set, and the form of its lines.
func (s *Set) printable(asJSON bool) (arrangements, *arrange.Format, error) {
	format, tooLarge := s.format(asJSON)
	set, err := s.arrangements()
	return set, format, cmp.Or(tooLarge, err)
}

// writeLines writes up to limit values, in chunks of whole lines.
func writeLines[T any](ctx context.Context, w io.Writer, format func([]byte, T) []byte, all iter.Seq2[T, error], limit int64) error {
	const chunkSize = 64 << 10 // what a pipe holds
	var chunk []byte
	for value, err := range all {
		if err != nil || limit == 0 {
			return err
		}
		if chunk = format(chunk, value); len(chunk) >= chunkSize {
			if _, err := w.Write(chunk); err != nil || ctx.Err() != nil {
				return cmp.Or(err, ctx.Err())
			}
			chunk = chunk[:0]
		}
		if limit--; limit == 0 {
			break
		}
	}
	_, err := w.Write(chunk)
	return err
}
