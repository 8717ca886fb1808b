package roster

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/names"
)

const maxExclusions = 2_000_000

// These stand for a place that find cannot give.
const (
	isShared = -1 // several people have that first name
	hasLeft  = -2
)

// find returns the place of the person whom a name means. In a table, a first name will do.
func (r *Roster) find(name string) (place int, ok bool) {
	key := names.Key(name)
	if place, ok = r.places[key]; ok {
		return place, true
	}
	if r.aliases == nil {
		r.findAliases()
	}
	place, ok = r.aliases[key]
	return place, ok
}

func (r *Roster) findAliases() {
	r.aliases = map[string]int{}
	addFirstName := func(key string, place int) {
		if other, ok := r.aliases[key]; ok && other != place {
			place = isShared
		}
		r.aliases[key] = place
	}
	for place := range r.rows {
		addFirstName(r.firstNameOf(place), place)
	}
	for _, name := range r.absent {
		if r.rows != nil && !r.Has(name) {
			addFirstName(firstNameIn(names.Key(name)), hasLeft)
		}
	}
	for _, name := range r.absent {
		r.aliases[names.Key(name)] = hasLeft
	}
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

// readExclusions gives each person their Exclude and Only, spelled as the names are on the list, and without those
// who are absent. In a table, "None" is nobody. Unknown names stay, for package draw to refuse.
func (r *Roster) readExclusions() error {
	hasSeparator := func(name string) bool { return strings.ContainsFunc(name, isSeparator) }
	mayJoin := slices.ContainsFunc(r.absent, hasSeparator) || slices.ContainsFunc(r.People, func(p Person) bool { return hasSeparator(p.Name) })
	isName := func(text string) (ok bool) {
		if mayJoin {
			_, ok = r.find(text)
		}
		return ok
	}
	room := maxExclusions
	read := func(place int, role Role, written []string) (list []string, hasLost bool) {
		if r.rows != nil {
			written = splitNames(joinCells(r.byRole[role], r.rows[place], "\n"), room+1, isName)
		}
		list, room = written[:0], room-len(written)
		for _, name := range written {
			switch other, ok := r.find(name); {
			case ok && other >= 0:
				list = append(list, r.People[other].Name)
			case other == hasLeft:
				hasLost = true
			case ok || r.rows == nil || !isPlaceholder(name):
				list = append(list, name)
			}
		}
		return list, hasLost
	}
	for place := range r.People {
		p, hasLost := &r.People[place], false
		p.Exclude, _ = read(place, Exclude, p.Exclude)
		if p.Only, hasLost = read(place, Only, p.Only); hasLost && len(p.Only) == 0 {
			p.Only = []string{p.Name} // nobody draws themselves, but an empty list would allow everybody
		}
	}
	if room < 0 {
		return fault.Limit("exclude", "the list is past the limit of %d exclusions", maxExclusions)
	}
	return nil
}

func isSeparator(r rune) bool {
	switch r {
	case ';', ',', '；', '，', '、', '\t', '\r', '\n':
		return true
	}
	return false
}

// splitNames cuts a cell at its separators, into no more than limit names. A name may have a separator in it, as
// "Lee, Ann" does, so the longest run of pieces that is a name stays together.
func splitNames(cell string, limit int, isName func(string) bool) (list []string) {
	const maxPieces = 4 // as in "Lee, Ann, Jr., PhD"; it keeps splitting linear
	for rest := cell + "\n"; len(rest) > 1 && len(list) < limit; {
		end, pieces := 0, 0
		for i, r := range rest {
			if !isSeparator(r) {
				continue
			}
			if pieces++; pieces == 1 || isName(rest[:i]) {
				end = i
			}
			if pieces == maxPieces || unicode.IsSpace(r) { // a line break would match the space in a name
				break
			}
		}
		if name := strings.TrimSpace(rest[:end]); name != "" {
			list = append(list, name)
		}
		_, size := utf8.DecodeRuneInString(rest[end:])
		rest = rest[end+size:]
	}
	return list
}
