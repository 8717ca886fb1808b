package roster

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/reckon/reckon/draw"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/names"
)

// maxPairs bounds an earlier draw. No draw has more.
const maxPairs = 1_000_000

// An Earlier draw is one that was stored.
type Earlier struct {
	Pairs []draw.Pair
	// FromLinks reports that it was stored as links, which after a mend are those
	// of the changed givers alone.
	FromLinks bool

	unmatched []row // of a table with other headings, which has no Pairs until Match
}

// ReadPairs reads an earlier draw: its JSON, or a table. If the table lacks the columns
// giver and receiver or link, then [Earlier.Match] finds its pairs.
func ReadPairs(from *Source) (e Earlier, err error) {
	if plain, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), from.data); bytes.HasPrefix(bytes.TrimSpace(plain), []byte("{")) {
		return jsonPairs(plain)
	}
	// Our own output is UTF-8, whatever the encoding of the people. If it were read in that
	// encoding, its names would match nobody, and their pairs could recur unnoticed.
	if (bytes.HasPrefix(from.data, []byte("giver,receiver")) || bytes.HasPrefix(from.data, []byte("giver,link"))) && utf8.Valid(from.data) {
		from.encoding = ""
	}
	heads, err := from.heads()
	if err != nil {
		return e, err
	}
	for _, head := range heads {
		for _, header := range head {
			giver, receiver, link := header.index("giver"), header.index("receiver"), header.index("link")
			if giver < 0 || max(receiver, link) < 0 {
				continue
			} else if e.FromLinks = receiver < 0; e.FromLinks {
				receiver = link
			}
			err := e.readRows(from, header, giver, receiver)
			return e, err
		}
	}
	head, cells := widest(heads), 0
	for r, err := range from.rowsFrom(head[max(slices.IndexFunc(head, row.isWide), 0)]) {
		if cells += len(r.cells); err != nil {
			return e, err
		} else if cells > maxCells || len(e.unmatched) > maxPairs {
			return e, tooManyCells()
		}
		e.unmatched = append(e.unmatched, r)
	}
	return e, nil
}

func (r row) index(heading string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return strings.EqualFold(cell, heading) })
}

func (e *Earlier) readRows(from *Source, header row, giver, receiver int) error {
	for _, at := range []int{giver, receiver} {
		if heading := header.cells[at]; (row{cells: header.cells[at+1:]}).index(heading) >= 0 {
			return fault.Hint(fault.Ambiguous("", "two columns are called %s", fault.Quote(heading)), "rename one of them")
		}
	}
	for r, err := range from.rowsFrom(header) {
		switch {
		case err != nil:
			return err
		case len(r.cells) > header.written && r.separator != 0:
			return extraCells(r, header.written)
		case strings.EqualFold(r.cell(giver), "giver") && strings.EqualFold(r.cell(receiver), header.cells[receiver]): // the header, which recurs where files were joined
		case isFence(r):
		case len(e.Pairs) >= maxPairs:
			return fault.Limit("", "it is past the limit of %d pairs", maxPairs)
		case !e.FromLinks:
			e.Pairs = append(e.Pairs, draw.Pair{Giver: r.cell(giver), Receiver: r.cell(receiver)})
		case !e.addLink(r.cell(receiver)):
			return fault.Malformed("", "the link on line %d is damaged, or of a later version", r.line)
		}
	}
	return nil
}

// Names returns all that may be the names of its givers.
func (e *Earlier) Names() (list []string) {
	for _, pair := range e.Pairs {
		list = append(list, pair.Giver)
	}
	for _, r := range e.unmatched {
		list = append(list, r.cells...)
	}
	return list
}

// Match finds the pairs of a table with other headings than giver and receiver. They are in the two
// columns that name people on the list, giver first unless the headings say otherwise.
// It returns a message that says which columns those were.
func (e *Earlier) Match(people *Roster) (message.Message, error) {
	if e.unmatched == nil {
		return message.Message{}, nil
	}
	hasNames, first := map[int]bool{}, len(e.unmatched)
	for at, r := range e.unmatched {
		for i, cell := range r.cells {
			if _, ok := people.places[names.Key(cell)]; ok {
				hasNames[i], first = true, min(first, at)
			}
		}
	}
	at := slices.Sorted(maps.Keys(hasNames))
	if len(at) != 2 {
		return message.Message{}, fault.Hint(fault.Missing("", `it has no columns "giver" and "receiver", and %d of its columns, not 2, name people on the list`, len(at)),
			`call the two columns of names "giver" and "receiver"`)
	}
	// The header is the last row above those people whose cells are names of nobody in the table.
	giver, receiver, rows := Column{Number: at[0] + 1}, Column{Number: at[1] + 1}, e.unmatched
	for i, r := range slices.Backward(rows[:min(first, linesAhead)]) {
		recurs := func(other row) bool { return giver.of(other) == receiver.of(r) || receiver.of(other) == giver.of(r) }
		if !slices.ContainsFunc(rows[i+1:], recurs) {
			giver.Heading, receiver.Heading, rows = giver.of(r), receiver.of(r), rows[i+1:]
			break
		}
	}
	if keysOf([]string{"receiver", "recipient", "giftee", "to"})[names.Key(giver.Heading)] || names.Key(receiver.Heading) == "giver" {
		giver, receiver = receiver, giver
	}
	for _, r := range rows {
		e.Pairs = append(e.Pairs, draw.Pair{Giver: giver.of(r), Receiver: receiver.of(r)})
	}
	e.unmatched = nil
	return message.New("givers from %s and receivers from %s", giver.label(), receiver.label()), nil
}

func (e *Earlier) addLink(link string) bool {
	opened, ok := openLink(link)
	for _, receiver := range opened.Receivers {
		e.Pairs = append(e.Pairs, draw.Pair{Giver: opened.Giver, Receiver: receiver.Name})
	}
	return ok
}

func jsonPairs(data []byte) (Earlier, error) {
	var stored struct {
		Pairs []draw.Pair
		Links []Link
	}
	if json.Unmarshal(data, &stored) != nil {
		return Earlier{}, fault.Malformed("", "this is not the JSON of a draw, or it is cut short")
	}
	if stored.Pairs != nil {
		return Earlier{Pairs: stored.Pairs}, nil
	} else if stored.Links == nil {
		return Earlier{}, fault.Missing("", `this JSON has no "pairs"`)
	}
	e := Earlier{FromLinks: true}
	for _, link := range stored.Links {
		if !e.addLink(link.Link) {
			return e, fault.Malformed("", "the link of %s is damaged, or of a later version", fault.Quote(link.Giver))
		}
	}
	return e, nil
}
