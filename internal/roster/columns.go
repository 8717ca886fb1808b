package roster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/names"
)

// A Role is what a column means for a draw.
type Role string

// The roles.
const (
	Name    Role = "name"
	Group   Role = "group"
	Exclude Role = "exclude"
	Only    Role = "only"
	Within  Role = "within"
)

// Roles returns them all.
func Roles() []Role { return []Role{Name, Group, Exclude, Only, Within} }

// Flag returns the name of the option that chooses the role's columns.
func (role Role) Flag() string {
	if role == Within {
		return string(role)
	}
	return string(role) + "-column"
}

func (role Role) key() string { return strings.ReplaceAll(role.Flag(), "-", "_") }

// A Column is one of a table's. With no role, it has no effect on the draw.
type Column struct {
	Number  int      `json:"number"` // from 1
	Heading string   `json:"heading"`
	Roles   []Role   `json:"roles"`
	Sample  []string `json:"sample"` // its first cells that are not blank
}

// label names a column in a message.
func (c Column) label() message.Message {
	if c.Heading == "" {
		return message.New("column %d", c.Number)
	}
	return message.Literal(fault.Quote(c.Heading))
}

// asOption returns what chooses the column.
func (c Column) asOption() string {
	const longest = 40 // Quote would cut a longer one short
	if c.Heading == "" || len(c.Heading) > longest || isNumber(c.Heading) {
		return strconv.Itoa(c.Number)
	}
	return fault.Quote(c.Heading)
}

func (c Column) isEmpty() bool { return c.Heading == "" && len(c.Sample) == 0 }

func labels(columns []Column) message.Message {
	const longest = 12
	var list []message.Message
	for _, c := range columns[:min(len(columns), longest)] {
		list = append(list, c.label())
	}
	if len(columns) > longest {
		return message.New("%s and %d others", message.Join(list, ", "), len(columns)-longest)
	}
	return message.Join(list, ", ")
}

func (t *table) columns() []Column {
	const samples = 3
	columns := make([]Column, t.width)
	for i := range columns {
		columns[i] = Column{Number: i + 1, Heading: t.header.cell(i), Roles: []Role{}, Sample: []string{}}
	}
	for _, r := range t.rows {
		for i, cell := range r.cells[:min(len(r.cells), t.width)] {
			if cell != "" && len(columns[i].Sample) < samples {
				columns[i].Sample = append(columns[i].Sample, cell)
			}
		}
	}
	return columns
}

// columnsWhere returns the columns that pass a test.
func (r *Roster) columnsWhere(test func(Column) bool) (columns []Column) {
	for _, c := range r.Columns {
		if test(c) {
			columns = append(columns, c)
		}
	}
	return columns
}

func (r *Roster) assign(role Role, columns ...Column) {
	for _, c := range columns {
		if at := &r.Columns[c.Number-1]; !slices.Contains(at.Roles, role) {
			at.Roles = append(at.Roles, role)
			r.byRole[role] = append(r.byRole[role], c)
		}
	}
}

// assignRoles takes the columns that were asked for, and then finds the others.
func (r *Roster) assignRoles(t *table, o Options) error {
	r.byRole = map[Role][]Column{}
	for _, role := range Roles() {
		for _, asked := range o.Columns[role] {
			columns, err := r.choose(role, asked)
			if err != nil {
				return err
			}
			r.assign(role, columns...)
		}
	}
	nameErr := r.findNames(t, o)
	for _, role := range []Role{Group, Exclude} {
		headings := map[Role]string{Group: groupHeadings, Exclude: "exclude"}[role]
		if _, asked := o.Columns[role]; asked {
			continue
		}
		found := r.columnsWhere(func(c Column) bool { return len(c.Roles) == 0 && isAmong(strings.ToLower(c.Heading), headings) })
		if len(found) > 1 && nameErr == nil {
			return fault.Hint(fault.Ambiguous(role.key(), "the columns %s and %s may both keep people apart", found[0].label(), found[1].label()),
				"give %s for each one that should, such as %s %d", message.Option(role.Flag()), message.Option(role.Flag()), found[0].Number)
		}
		r.assign(role, found[:min(len(found), 1)]...)
	}
	return nameErr
}

// choose returns the column that an option names, or none for 0.
func (r *Roster) choose(role Role, asked string) ([]Column, error) {
	number, isNumber := numberOf(asked)
	switch {
	case isNumber && number == 0 && role != Name:
		return nil, nil
	case isNumber && 0 < number && number <= len(r.Columns):
		return r.Columns[number-1 : number], nil
	}
	isAsked := sameAs(asked)
	found := r.columnsWhere(func(c Column) bool { return c.Heading != "" && isAsked(c.Heading) })
	switch {
	case len(found) == 0:
		return nil, fault.Hint(fault.Unknown(role.key(), "there is no column %s among %s", fault.Quote(asked), labels(r.Columns)),
			"%s takes a heading, or a number from 1 to %d", message.Option(role.Flag()), len(r.Columns))
	case len(found) > 1:
		return nil, fault.Hint(fault.Ambiguous(role.key(), "two columns are called %s", fault.Quote(asked)),
			"choose one by its number: %s %d or %d", message.Option(role.Flag()), found[0].Number, found[1].Number)
	}
	return found, nil
}

// findNames gives the role to the columns with the surest headings, unless some have it.
func (r *Roster) findNames(t *table, o Options) error {
	if asked := r.byRole[Name]; len(asked) > 0 {
		byHeading := false
		for _, columns := range o.Columns {
			byHeading = byHeading || slices.ContainsFunc(columns, func(c string) bool { return !isNumber(c) || names.Key(c) == "0" && t.has(c) })
		}
		switch name := asked[0].Number - 1; {
		case o.HasHeader || byHeading || t.header.line == 0:
			return nil
		case t.guessed:
			return cmp.Or(t.checkGuessedHeader(name), t.checkTitles(name))
		default:
			return t.checkTitles(name)
		}
	}
	var by [noName + 1][]Column
	for _, c := range r.Columns {
		if len(c.Roles) == 0 {
			naming := namingOf(c.Heading)
			by[naming] = append(by[naming], c)
		}
	}
	if exact := slices.DeleteFunc(slices.Clone(by[plainName]), func(c Column) bool { return len(c.Heading) > len("name") }); len(exact) > 0 {
		by[plainName] = exact
	}
	if len(by[plainName]) == 0 && len(by[fullName]) == 1 && len(by[firstName]) == 0 && len(by[lastName]) == 1 && isAmong(strings.ToLower(by[fullName][0].Heading), "nombre nome") {
		// In Spanish and Italian, the word for a name beside a surname is the first name.
		by[firstName], by[fullName] = by[fullName], nil
	}
	if len(by[firstName]) == 1 && len(by[lastName]) == 1 {
		by[fullName] = nil // beside both, it may be a "Preferred name" that few fill in
	}
	surest := slices.IndexFunc(by[:noName], func(columns []Column) bool { return len(columns) > 0 })
	used := r.columnsWhere(func(c Column) bool { return !c.isEmpty() })
	switch {
	case t.header.line == 0 || len(used) == 1 && !t.guessed:
		r.assign(Name, append(used, r.Columns[0])[0])
	case surest < 0 || t.guessed:
		return fault.Hint(fault.Missing("name_column", `there is no column called "name" among %s`, labels(r.Columns)),
			`choose one with %s, and add %s if line %d is a person; if each line is one name, put the line "name" above them`, message.Option("name-column"), message.Option("no-header"), t.header.line)
	case len(by[surest]) > 1 || naming(surest) == firstName && len(by[lastName]) > 1:
		rivals := slices.Concat(by[surest], by[lastName])
		return fault.Hint(fault.Ambiguous("name_column", "several columns may have the names: %s", labels(rivals)),
			"choose with %s, such as %s %d", message.Option("name-column"), message.Option("name-column"), rivals[0].Number)
	case naming(surest) == firstName:
		r.assign(Name, slices.Concat(by[firstName], by[lastName])...)
	default:
		r.assign(Name, by[surest]...)
	}
	if t.header.line == 0 {
		return nil
	}
	return t.checkTitles(r.byRole[Name][0].Number - 1)
}
