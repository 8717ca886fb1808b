package roster

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/reckon/reckon/draw"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/names"
)

const maxExclusions = 2_000_000

// A Person has all that a draw and its envelopes need of somebody. People who are
// read from a table can be given back as they are, and make the same draw.
type Person struct {
	Name    string   `json:"name"`
	Line    int64    `json:"line,omitempty"`
	Group   string   `json:"group,omitempty"` // one more of Groups, which a table never gives
	Groups  []string `json:"groups,omitempty"`
	Exclude []string `json:"exclude,omitempty"`
	Only    []string `json:"only,omitempty"`
	Within  Values   `json:"within,omitempty"` // one for each column
	Wish    string   `json:"wish,omitempty"`
	Shown   []string `json:"shown,omitempty"` // lines for the envelope, such as "Size: M"
}

// Values are a list of texts, which JSON may also give as one text.
type Values []string

func (v *Values) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(v))
}

// ForDraw returns the people as package draw takes them. Each has their largest group
// as Group, since that package stores the pairs of further groups one by one.
func (r *Roster) ForDraw() []draw.Person {
	people, sizes := make([]draw.Person, len(r.People)), map[string]int{}
	for i, p := range r.People {
		if p.Group != "" {
			p.Groups = append([]string{p.Group}, p.Groups...)
		}
		people[i] = draw.Person{Name: p.Name, Exclude: p.Exclude, Only: p.Only, Within: strings.TrimRight(strings.Join(p.Within, "\x00"), "\x00")}
		if len(p.Groups) == 1 {
			people[i].Group = p.Groups[0]
			continue
		}
		people[i].Groups = slices.Clone(p.Groups)
		for _, group := range p.Groups {
			sizes[group]++
		}
	}
	for i := range people {
		if p := &people[i]; len(p.Groups) > 0 {
			slices.SortStableFunc(p.Groups, func(a, b string) int { return sizes[b] - sizes[a] })
			p.Group, p.Groups = p.Groups[0], p.Groups[1:]
		}
	}
	return people
}

// readPeople makes a person of each row.
func (r *Roster) readPeople(o Options) error {
	absent := slices.Concat(o.Skip, o.Former)
	isAbsent, room := keysOf(absent), maxExclusions
	isName := func(text string) bool {
		key := names.Key(text)
		_, isPresent := r.places[key]
		return isPresent || isAbsent[key]
	}
	// A name may have a separator in it, as "Lee, Ann" does.
	pieces := 1
	for _, line := range r.rows {
		pieces = max(pieces, pieceCount(line.name))
	}
	for _, name := range absent {
		pieces = max(pieces, pieceCount(name))
	}
	namesIn := func(columns []Column, line row) (list []string) {
		for _, c := range columns {
			if cell := c.of(line); cell != "" {
				n := pieceCount(cell)
				if room -= n; room >= 0 {
					list = appendNames(slices.Grow(list, n), cell, pieces, isName)
				}
			}
		}
		return list
	}
	by := r.byRole
	exclude, only, wish, within, show := by[Exclude], by[Only], by[Wish], by[Within], by[Show]
	r.People = make([]Person, len(r.rows))
	for i, line := range r.rows {
		p := &r.People[i]
		p.Name, p.Line, p.Exclude, p.Only = line.name, line.line, namesIn(exclude, line), namesIn(only, line)
		p.Wish = joinCells(wish, line, "\n")
		if joinCells(within, line, "") != "" {
			for _, c := range within {
				p.Within = append(p.Within, c.of(line))
			}
		}
		for _, c := range show {
			if cell := c.of(line); cell != "" {
				p.Shown = append(p.Shown, c.labelled(cell))
			}
		}
	}
	if room < 0 {
		return fault.Limit("exclude", "the list is past the limit of %d exclusions", maxExclusions)
	}
	r.readGroups()
	r.respell(absent)
	if within != nil {
		r.noteBlankWithin()
	}
	return nil
}

func (c Column) labelled(cell string) string {
	if c.Heading == "" {
		return cell
	}
	return strings.TrimRight(c.Heading, ":：") + ": " + cell
}

// readGroups gives the people their groups, and points out those that look like slips.
func (r *Roster) readGroups() {
	type use struct {
		column   int
		spelling string
	}
	uses := map[string]use{} // the first of each group, by its key without punctuation at the ends
	var note message.Message
	for _, c := range r.byRole[Group] {
		isList := listsGroups(c.Heading)
		for i, line := range r.rows {
			groups := filled([]string{c.of(line)})
			if isList {
				groups = appendNames(nil, c.of(line), 1, nil)
			}
			for _, group := range groups {
				key := strings.TrimFunc(names.Key(group), unicode.IsPunct)
				switch first, seen := uses[key]; {
				case !seen:
					uses[key] = use{c.Number, group}
				case first.column != c.Number: // desk 1 is not house 1
					group = fmt.Sprintf("%s (#%d)", group, c.Number)
				case !note.IsZero():
				case group != first.spelling && names.Key(group) != names.Key(first.spelling):
					note = message.New("%s and %s count as two groups", fault.Quote(first.spelling), fault.Quote(group))
				case isPlaceholder(key) || key == "":
					note = message.New("%s counts as a group; for none, leave the cell blank", fault.Quote(group))
				}
				r.People[i].Groups = append(r.People[i].Groups, group)
			}
		}
	}
	if !note.IsZero() {
		r.Notes = append(r.Notes, note)
	}
}

func (r *Roster) noteBlankWithin() {
	var blank []string
	for _, p := range r.People {
		if p.Within == nil || slices.Contains(p.Within, "") {
			blank = append(blank, p.Name)
		}
	}
	if blank != nil {
		r.Notes = append(r.Notes, message.New("a blank in %s counts as a value of its own, for %s", labels(r.byRole[Within]), names.List(blank)))
	}
}

// respell spells the names in Exclude and Only as they are on the list, and takes out those who are
// absent. In a table, a first name that only one person has will do, and "None" is nobody. Other
// names stay, for package draw to refuse.
func (r *Roster) respell(absent []string) {
	isAbsent, firstNames := keysOf(absent), sync.OnceValue(r.firstNames)
	hasLeft := map[string]bool{} // by first name
	for key := range isAbsent {
		if _, isPresent := r.places[key]; !isPresent && r.rows != nil {
			hasLeft[firstNameIn(key)] = true
		}
	}
	respell := func(list []string) (kept []string, hasLost bool) {
		kept = list[:0]
		for _, name := range list {
			key := names.Key(name)
			place, isKnown := r.places[key]
			if !isKnown && !isAbsent[key] {
				place, isKnown = firstNames()[key]
				if isKnown && (place < 0 || hasLeft[key]) { // it may mean either of two
					kept = append(kept, name)
					continue
				}
			}
			switch {
			case isKnown:
				name = r.People[place].Name
			case isAbsent[key] || hasLeft[key]:
				hasLost = true
				continue
			case r.rows != nil && isPlaceholder(name):
				continue
			}
			kept = append(kept, name)
		}
		return kept, hasLost
	}
	for i := range r.People {
		p, hasLost := &r.People[i], false
		p.Exclude, _ = respell(p.Exclude)
		if p.Only, hasLost = respell(p.Only); hasLost && len(p.Only) == 0 {
			p.Only = []string{p.Name} // nobody draws themselves, but an empty list would allow everybody
		}
	}
}

// firstNames returns the place of each row by the key of its first name, or -1 where several share that.
func (r *Roster) firstNames() map[string]int {
	places := map[string]int{}
	for place, line := range r.rows {
		if first := r.firstNameOf(place); first != line.key {
			if _, isShared := places[first]; isShared {
				place = -1
			}
			places[first] = place
		}
	}
	return places
}

func (r *Roster) firstNameOf(place int) string {
	if columns := r.byRole[Name]; len(columns) > 1 {
		if at := slices.IndexFunc(columns, func(c Column) bool { return c.meaning == firstName }); at >= 0 {
			return names.Key(columns[at].of(r.rows[place]))
		}
	}
	return firstNameIn(r.rows[place].key)
}

// firstNameIn returns "ann" for "ann lee" and for "lee, ann".
func firstNameIn(key string) string {
	whole, given, _ := strings.Cut(key, ", ")
	first, _, _ := strings.Cut(cmp.Or(given, whole), " ")
	return first
}

func isSeparator(r rune) bool {
	return (r < '0' || r == ';' || r >= utf8.RuneSelf) && strings.ContainsRune(";,；，、\t\r\n", r)
}

func pieceCount(text string) int {
	n := 1
	for _, r := range text {
		if isSeparator(r) {
			n++
		}
	}
	return n
}

// appendNames cuts a cell at its separators, but keeps together the longest run of up to so many pieces that is a name.
func appendNames(list []string, cell string, pieces int, isName func(string) bool) []string {
	const maxPieces = 8 // it keeps splitting linear
	for cell != "" {
		end, seen := -1, 0
		for i, r := range cell {
			if !isSeparator(r) {
				continue
			}
			if end < 0 || isName(cell[:i]) {
				end = i
			}
			if seen++; seen == min(pieces, maxPieces) {
				break
			}
		}
		if end < 0 || seen < min(pieces, maxPieces) && isName(cell) {
			end = len(cell)
		}
		_, size := utf8.DecodeRuneInString(cell[end:])
		list, cell = append(list, strings.TrimSpace(cell[:end])), cell[end+size:]
	}
	return filled(list)
}
