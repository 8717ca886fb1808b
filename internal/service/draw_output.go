package service

import (
	"io"
	"math"
	"slices"
	"strings"

	"github.com/reckon/reckon/draw"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/roster"
)

func (d *Drawn) pairs() []draw.Pair {
	pairs := make([]draw.Pair, len(d.Pairs))
	for i, pair := range d.Pairs {
		pairs[i] = draw.Pair(pair)
	}
	return pairs
}

// WriteCSV writes the links if there are any, or else the pairs, with the other columns of the list.
func (r *Draw) WriteCSV(w io.Writer, d *Drawn) error {
	if d.Links != nil {
		return r.Roster.WriteLinks(w, d.Links)
	}
	return r.Roster.WriteCSV(w, d.pairs())
}

// ToTell returns the envelopes of those who must be told: everybody or, after a
// mend, the givers who have changed.
func (r *Draw) ToTell(d *Drawn) []roster.Envelope {
	pairs := d.pairs()
	if d.Changed != nil && !r.allLinks {
		changed := make(map[string]bool, len(d.Changed))
		for _, name := range d.Changed {
			changed[name] = true
		}
		pairs = slices.DeleteFunc(pairs, func(pair draw.Pair) bool { return !changed[pair.Giver] })
	}
	return r.Roster.Envelopes(pairs)
}

// complete adds what was asked for beside the pairs. On a server it refuses an answer that would be too long,
// since that repeats a name for each pair, and a heading for each person.
func (r *Draw) complete(answer *DrawAnswer) (err error) {
	text := boundedText{room: math.MaxInt}
	if r.shared {
		text.room = MaxAnswer
	}
	asCSV := func() (string, error) {
		text.written = nil
		err := r.WriteCSV(&text, answer.Drawn)
		return string(text.written), err
	}
	for _, pair := range answer.Pairs {
		if err := text.take(len(pair.Giver) + len(pair.Receiver)); err != nil {
			return err
		}
	}
	if r.details {
		answer.Details = map[string][]string{}
	}
	for _, person := range r.Roster.People {
		list := r.Roster.Details(person)
		if r.details && list != nil {
			answer.Details[person.Name] = list
		}
		if r.details || r.Links != "" { // links are made of them
			if err := text.take(len(strings.Join(list, ""))); err != nil {
				return err
			}
		}
	}
	if r.csv {
		answer.CSV, err = asCSV()
	}
	if err != nil || r.Links == "" {
		return err
	}
	links, err := r.Roster.Links(r.Links, r.Seed, r.ToTell(answer.Drawn))
	if err != nil {
		return err
	}
	answer.Links = []roster.Link{}
	for link := range links {
		if answer.Links, err = append(answer.Links, link), text.take(len(link.Link)); err != nil {
			return err
		}
	}
	if r.csv {
		answer.LinksCSV, err = asCSV()
	} else {
		answer.Pairs = nil
	}
	return err
}

// A boundedText is a buffer with only so much room, which other text can take too.
type boundedText struct {
	room    int
	written []byte
}

func (t *boundedText) take(bytes int) error {
	if t.room -= bytes; t.room < 0 {
		return fault.Hint(fault.Limit("people", "the answer would be past the server's limit of %d MB", MaxAnswer>>20), "leave out some columns, or use the command")
	}
	return nil
}

func (t *boundedText) Write(p []byte) (int, error) {
	if err := t.take(len(p)); err != nil {
		return 0, err
	}
	t.written = append(t.written, p...)
	return len(p), nil
}
