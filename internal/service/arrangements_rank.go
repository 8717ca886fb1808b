package service

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/reckon/reckon/internal/count/arrange"
	"github.com/reckon/reckon/internal/count/bigcount"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service/typed"
)

// The most labels whose rank has a small cost, and a medium one.
const maxSmallRanked, maxMediumRanked = 100, 2000

// Rank asks how many arrangements come before one.
type Rank struct {
	Set
	words  []string // as they were given, and then the items that they stand for
	labels []int    // from 1
}

func (r *Rank) Declare(o *Options) {
	o.Texts(&r.words, "labels", "").Repeated().Required().isLong = true
	if !r.Family.Shape.Deranged {
		Value(o, &r.N, "of", "the labels are chosen from 1 to `N`", typed.Size)
	}
	r.declareOptions(o, "of", typed.Size)
	o.Then(func() error {
		if r.items != nil {
			r.readItems()
			return nil
		}
		return r.readLabels(o.Given("of"))
	})
}

// readItems takes an arrangement as it is printed, or as --items is written.
func (r *Rank) readItems() {
	known := map[string]bool{}
	for _, item := range r.items {
		known[item] = true
	}
	var items []string
	for _, word := range r.words {
		switch word = norm.NFC.String(word); {
		case r.isWord:
			items = append(items, strings.Split(word, "")...)
		case known[word]:
			items = append(items, word)
		case strings.Contains(word, ","):
			for item := range strings.SplitSeq(word, ",") {
				items = append(items, strings.TrimSpace(item))
			}
		default:
			items = append(items, strings.Fields(word)...)
		}
	}
	r.words, r.K = items, int64(len(items))
}

func (r *Rank) readLabels(hasN bool) error {
	for _, word := range typed.Words(strings.Join(r.words, " ")) {
		label, err := typed.Whole(typed.Subject{Field: "labels", Name: message.New("label")}, word)
		if err = cmp.Or(err, checkInts(label)); err != nil {
			return err
		}
		r.labels = append(r.labels, int(label))
	}
	if r.K = int64(len(r.labels)); !hasN {
		r.N = r.K
	}
	shape := r.Family.Shape
	switch err := cmp.Or(checkInts(r.N, r.Fixed), arrange.CheckFixed(r.Fixed)); {
	case err != nil:
		return err
	case !hasN && (shape.Rising || r.Repeat):
		return fault.Hint(fault.Missing("of", "%s is missing", message.Option("of")), "it says how many labels there are to choose from")
	case r.N < r.K && !r.Repeat:
		return fault.Invalid("of", "%s %d is less than the number of labels, %d", message.Option("of"), r.N, r.K)
	}
	// The library would name a label at fault by its number from 0.
	shape.Repeat, shape.Fixed = r.Repeat, int(r.Fixed)
	err := arrange.CheckLabels(r.labels, int(r.N), 1, shape)
	if err != nil && !shape.Deranged && !hasN && int64(slices.Max(r.labels)) > r.N {
		return fault.Hint(err, "if the labels are chosen from more, say how many with %s N", message.Option("of"))
	}
	return err
}

func (r *Rank) Admit() (Cost, error) { return r.admit(maxSmallRanked, maxMediumRanked) }

func (r *Rank) Answer(ctx context.Context, w io.Writer) error {
	return r.write(ctx, w, `{"rank":"%v"}`+"\n")
}

func (r *Rank) Text(ctx context.Context, w io.Writer) error { return r.write(ctx, w, "%v\n") }

func (r *Rank) write(ctx context.Context, w io.Writer, format string) error {
	rank, err := r.rank(ctx)
	if err == nil {
		_, err = fmt.Fprintf(w, format, bigcount.Text(rank))
	}
	return err
}

func (r *Rank) rank(ctx context.Context) (*big.Int, error) {
	if r.items != nil {
		set, err := r.ofItems()
		if err != nil {
			return nil, err
		}
		return set.Rank(ctx, r.words)
	}
	set, err := r.ofLabels()
	if err != nil {
		return nil, err
	}
	fromZero := make([]int, len(r.labels))
	for place, label := range r.labels {
		fromZero[place] = label - 1
	}
	return set.Rank(ctx, fromZero)
}

// parseRank is typed.Big, whose time would be quadratic in millions of digits.
func parseRank(of typed.Subject, text string) (*big.Int, error) {
	if digits := typed.Plain(text); digits != "" && strings.Trim(digits, "0123456789") == "" {
		return bigcount.FromDecimal(digits).Int(context.Background())
	}
	return typed.Big(of, text)
}

// Unrank asks for the arrangement that has so many others before it.
type Unrank struct {
	Set
	Rank *big.Int
}

func (r *Unrank) Declare(o *Options) {
	Value(o, &r.Rank, "rank", "", parseRank).Required()
	r.declare(o, typed.Size)
}

func (r *Unrank) Admit() (Cost, error) { return r.admit(maxSmallRanked, maxMediumRanked) }

func (r *Unrank) Answer(ctx context.Context, w io.Writer) error { return r.write(ctx, w, true) }

func (r *Unrank) Text(ctx context.Context, w io.Writer) error { return r.write(ctx, w, false) }

func (r *Unrank) write(ctx context.Context, w io.Writer, asJSON bool) error {
	if r.items != nil {
		set, format, err := r.itemFormat(asJSON)
		if err != nil {
			return err
		}
		return writeUnranked(ctx, w, r.Rank, set, format)
	}
	set, format, err := r.labelFormat(asJSON)
	if err != nil {
		return err
	}
	return writeUnranked(ctx, w, r.Rank, set, format)
}

func writeUnranked[T int | string](ctx context.Context, w io.Writer, rank *big.Int, set arrangements[T], format lineFormat[T]) error {
	arrangement, err := set.Unrank(ctx, rank)
	if err == nil {
		_, err = w.Write(format(nil, arrangement))
	}
	return err
}
