package roster

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reckon/reckon/draw"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/names"
)

// isPlaceholder reports whether a cell is what people write for nobody.
func isPlaceholder(cell string) bool {
	if cell == "" || cell[0] < utf8.RuneSelf && !strings.Contains("nN-/?", cell[:1]) {
		return false // as nearly every name is
	}
	switch strings.TrimSuffix(strings.ToLower(cell), ".") {
	case "none", "n/a", "n.a", "na", "nil", "no", "nobody", "no one", "not applicable", "-", "--", "–", "—", "/", "?", "无", "没有":
		return true
	}
	return false
}

// readPeople makes a person of each row.
func (r *Roster) readPeople(rows []row, o Options) error {
	r.People, r.Entries, r.rows = make([]draw.Person, len(rows)), make([]Entry, len(rows)), make(map[string]*row, len(rows))
	absent := slices.Concat(o.Skip, o.Former)
	known := slices.Grow(slices.Clone(absent), len(rows))
	for i, line := range rows {
		name := line.name
		r.People[i].Name, r.Entries[i], r.rows[name], known = name, Entry{Name: name, Line: line.line}, &rows[i], append(known, name)
	}
	splitter, count := newSplitter(known), 0
	placeholderNames := keysOf(slices.DeleteFunc(known, func(name string) bool { return !isPlaceholder(name) }))
	isBlank := func(name string) bool { return isPlaceholder(name) && !placeholderNames[names.Key(name)] }
	namesIn := func(role Role, line row) (list []string) {
		for _, c := range r.byRole[role] {
			if cell := line.cell(c.Number - 1); cell != "" {
				pieces := pieceCount(cell)
				if count += pieces; count <= maxExclusions {
					list = splitter.appendNames(slices.Grow(list, pieces), cell)
				}
			}
		}
		return slices.DeleteFunc(list, isBlank)
	}
	main, isList := r.mainGroupColumn(rows), map[int]bool{}
	for _, c := range r.byRole[Group] {
		isList[c.Number] = isAmong(strings.ToLower(c.Heading), pluralGroupWords)
	}
	for i, line := range rows {
		p, e := &r.People[i], &r.Entries[i]
		e.Exclude, e.Only, e.Within = namesIn(Exclude, line), namesIn(Only, line), r.cellsOf(Within, line)
		if count > maxExclusions {
			return fault.Limit("exclude", "the list is past the limit of %d exclusions", maxExclusions)
		}
		p.Exclude, p.Only = e.Exclude, e.Only
		for _, c := range r.byRole[Within] {
			p.Within += line.cell(c.Number-1) + "\x00"
		}
		for _, c := range r.byRole[Group] {
			before := len(e.Groups)
			e.Groups = appendGroups(e.Groups, line.cell(c.Number-1), isList[c.Number])
			for k, group := range e.Groups[before:] {
				if c.Number != main {
					group = strconv.Itoa(c.Number) + "\x00" + group // desk 1 is not house 1
				}
				if c.Number == main && k == 0 {
					p.Group = group
				} else {
					p.Groups = append(p.Groups, group)
				}
			}
		}
	}
	r.forget(absent)
	return nil
}

func appendGroups(groups []string, cell string, isList bool) []string {
	if isList {
		return splitter{longest: 1}.appendNames(groups, cell)
	} else if cell == "" {
		return groups
	}
	return append(groups, cell)
}

// mainGroupColumn returns the number of the column that keeps the most pairs
// apart, since package draw stores the pairs of the others one by one.
func (r *Roster) mainGroupColumn(rows []row) (number int) {
	most := int64(-1)
	for _, c := range r.byRole[Group] {
		sizes, pairs := map[string]int64{}, int64(0)
		for _, line := range rows {
			if cell := line.cell(c.Number - 1); cell != "" && len(r.byRole[Group]) > 1 {
				pairs += sizes[cell]
				sizes[cell]++
			}
		}
		if pairs > most {
			number, most = c.Number, pairs
		}
	}
	return number
}
