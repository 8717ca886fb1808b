// Package roster reads the people of a draw and the pairs of earlier ones, and
// writes a draw as a table or as links. It opens no files.
//
// Any text can be a name, so a misread list still gives a draw. Therefore every
// line is accounted for: it is the header, a person, or skipped with a reason.
// What can be read in two ways is refused, with the option that settles it.
package roster

import (
	"io"
	"iter"
	"slices"

	"github.com/reckon/reckon/draw"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/names"
	"github.com/reckon/reckon/internal/table/csv"
)

// Options settle how a list is read.
type Options struct {
	// Columns has, for a role, headings or numbers from 1. A role that is absent
	// is found by the headings; one with no columns, or 0, is nobody's.
	Columns map[Role][]string

	NoHeader  bool     // the first line is a person
	HasHeader bool     // with Columns for Name: it is not, however it looks
	Skip      []string // people to leave out
	Former    []string // people whom exclusions may name, though they are not on the list
}

// A Roster is a list of people, with whatever else its table says of them.
type Roster struct {
	People     []draw.Person
	Entries    []Entry // one for each of People
	Columns    []Column
	HeaderLine int64 // or 0
	Skipped    []Skipped
	Notes      []message.Message // about what looks like a slip, but may be meant

	byRole    map[Role][]Column // in the order asked for
	rows      map[string]*row   // by name
	gradebook bool
}

// An Entry is a person as read.
type Entry struct {
	Name    string   `json:"name"`
	Line    int64    `json:"line,omitempty"`
	Groups  []string `json:"groups,omitempty"`
	Exclude []string `json:"exclude,omitempty"`
	Only    []string `json:"only,omitempty"`
	Within  []string `json:"within,omitempty"`
}

// Skipped is a line that is not empty, and neither the header nor a person.
type Skipped struct {
	Line   int64
	Text   string
	Reason message.Message
}

// Read reads a plain list of names, or a table. The encoding may be empty. If the
// text could be split into rows but is refused, the roster is returned with the
// error, as far as it was read.
func Read(text io.Reader, encoding string, o Options) (*Roster, error) {
	lines, err := csv.Lines(&limitedReader{from: text, countsLines: true}, encoding)
	if err != nil {
		return nil, err
	}
	return read(newText(lines), o)
}

// ReadSheet is [Read] for the rows of a workbook.
func ReadSheet(records iter.Seq2[csv.Record, error], o Options) (*Roster, error) {
	s, err := newSheet(records)
	if err != nil {
		return nil, err
	}
	return read(s, o)
}

func read(from source, o Options) (*Roster, error) {
	t, err := readTable(from, o)
	if err != nil {
		return nil, err
	}
	r := &Roster{Columns: t.columns(), HeaderLine: t.header.line, gradebook: t.isGradebook()}
	for _, title := range t.titles {
		r.skip(title, message.New("above the header"))
	}
	if err := r.assignRoles(t, o); err != nil {
		return r, err
	}
	rows, err := r.choosePeople(t, o)
	slices.SortStableFunc(r.Skipped, func(a, b Skipped) int { return int(a.Line - b.Line) })
	if err := r.readPeople(rows, o); err != nil {
		return r, err
	}
	if err != nil {
		return r, err
	}
	r.note(t, rows, o)
	return r, nil
}

// Of returns the roster of people who come as values, not as a table.
func Of(people []draw.Person, o Options) (*Roster, error) {
	for _, role := range Roles() {
		if len(o.Columns[role]) > 0 {
			return nil, fault.Conflict(role.key(), "%s is for a table, and these people are a list", message.Option(role.Flag()))
		}
	}
	r, skips := new(Roster), newSkips(o.Skip)
	for _, p := range people {
		if skips.take(p.Name) {
			r.Skipped = append(r.Skipped, Skipped{Text: p.Name, Reason: message.New("left out as asked")})
			continue
		}
		r.People = append(r.People, p)
		r.Entries = append(r.Entries, Entry{
			Name: p.Name, Groups: filled(append([]string{p.Group}, p.Groups...)), Exclude: p.Exclude, Only: p.Only, Within: filled([]string{p.Within}),
		})
	}
	r.forget(slices.Concat(o.Skip, o.Former))
	return r, skips.unused()
}

func (r *Roster) skip(line row, reason message.Message) {
	r.Skipped = append(r.Skipped, Skipped{line.line, line.text, reason})
}

// forget takes out of the exclusions those of some people who do not take part.
func (r *Roster) forget(absent []string) {
	if len(absent) == 0 {
		return
	}
	gone := keysOf(absent)
	for _, p := range r.People {
		delete(gone, names.Key(p.Name))
	}
	without := func(list []string) []string {
		return slices.DeleteFunc(slices.Clone(list), func(name string) bool { return gone[names.Key(name)] })
	}
	for i := range r.People {
		p := &r.People[i]
		if p.Exclude = without(p.Exclude); len(p.Only) > 0 {
			p.Only = append(without(p.Only), p.Name) // nobody draws themselves, but an empty list would allow everybody
		}
	}
}

func keysOf(list []string) map[string]bool {
	keys := make(map[string]bool, len(list))
	for _, name := range list {
		keys[names.Key(name)] = true
	}
	return keys
}

// filled returns the texts that are not empty. It reuses the slice.
func filled(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}
