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

// WriteCSV writes the pairs with the other columns of the roster they came from.
func (d *Drawn) WriteCSV(w io.Writer, from *roster.Roster) error { return from.WriteCSV(w, d.pairs()) }

// ToTell returns the envelopes of those who must be told: everybody or, after a
// mend, the givers who have changed.
func (d *Drawn) ToTell(from *roster.Roster) []roster.Envelope {
	pairs := d.pairs()
	if d.Changed != nil {
		changed := make(map[string]bool, len(d.Changed))
		for _, name := range d.Changed {
			changed[name] = true
		}
		pairs = slices.DeleteFunc(pairs, func(pair draw.Pair) bool { return !changed[pair.Giver] })
	}
	return from.Envelopes(pairs)
}

// AddLinks gives a draw the links that were asked for.
func (r *Draw) AddLinks(d *Drawn) error { return r.addLinks(d, &boundedText{room: math.MaxInt}) }

func (r *Draw) addLinks(d *Drawn, text *boundedText) error {
	envelopes := d.ToTell(r.Roster)
	if r.allLinks {
		envelopes = r.Roster.Envelopes(d.pairs())
	}
	links, err := r.Roster.Links(r.Links, r.Seed, envelopes)
	if err != nil {
		return err
	}
	d.Links = []roster.Link{}
	for link := range links {
		if err := text.take(len(link.Link)); err != nil {
			return err
		}
		d.Links = append(d.Links, link)
	}
	return nil
}

// complete adds what was asked for beside the pairs, and refuses an answer that
// would be too long: it repeats a name for each pair, and a heading for each person.
func (r *Draw) complete(answer *DrawAnswer) error {
	from, text := r.Roster, boundedText{room: math.MaxInt}
	if r.shared {
		text.room = MaxAnswer
	}
	for _, pair := range answer.Pairs {
		if err := text.take(len(pair.Giver) + len(pair.Receiver)); err != nil {
			return err
		}
	}
	if r.csv {
		if err := answer.WriteCSV(&text, from); err != nil {
			return err
		}
		answer.CSV = string(text.written)
	}
	if r.details || r.Links != "" { // links are made of them
		details := map[string][]string{}
		for _, person := range from.People {
			list := from.Details(person)
			if err := text.take(len(strings.Join(list, ""))); err != nil {
				return err
			} else if list != nil {
				details[person.Name] = list
			}
		}
		if r.details {
			answer.Details = details
		}
	}
	if r.Links == "" {
		return nil
	}
	if err := r.addLinks(answer.Drawn, &text); err != nil {
		return err
	}
	if !r.csv {
		answer.Pairs = nil
		return nil
	}
	text.written = nil
	err := from.WriteLinks(&text, answer.Links)
	answer.LinksCSV = string(text.written)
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
