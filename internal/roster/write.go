package roster

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reckon/reckon/draw"
	"github.com/reckon/reckon/internal/table/csv"
)

// passedOn returns the columns of a result, each with a heading of its own. A
// name's only column is not among them.
func (r *Roster) passedOn() []Column {
	columns := r.columnsWhere(func(c Column) bool {
		return !c.isEmpty() && (len(r.byRole[Name]) > 1 || !slices.Contains(c.Roles, Name))
	})
	taken := map[string]bool{}
	for i := range columns {
		c := &columns[i]
		if c.Heading == "" {
			c.Heading = fmt.Sprint("column_", c.Number)
		}
		for taken[strings.ToLower(c.Heading)] {
			c.Heading = fmt.Sprint(c.Heading, "_", c.Number)
		}
		taken[strings.ToLower(c.Heading)] = true
	}
	return columns
}

// WriteCSV writes pairs of the roster's people for a mail merge: giver, receiver,
// and then each other column as giver_NAME and receiver_NAME.
func (r *Roster) WriteCSV(w io.Writer, pairs []draw.Pair) error {
	return r.write(w, "receiver", []string{"giver_", "receiver_"}, len(pairs), func(i int) [2]string { return [2]string{pairs[i].Giver, pairs[i].Receiver} })
}

// WriteLinks writes giver, link, and then each other column as giver_NAME.
func (r *Roster) WriteLinks(w io.Writer, links []Link) error {
	return r.write(w, "link", []string{"giver_"}, len(links), func(i int) [2]string { return [2]string{links[i].Giver, links[i].Link} })
}

// write writes rows that begin with two cells. The first of those, or both, name the
// people whose columns follow, and there is a prefix for the headings of each.
func (r *Roster) write(w io.Writer, second string, prefixes []string, rows int, start func(int) [2]string) error {
	out, columns, cells := csv.NewWriter(w, ','), r.passedOn(), []string{"giver", second}
	for _, c := range columns {
		for _, prefix := range prefixes {
			cells = append(cells, prefix+c.Heading)
		}
	}
	err := out.Write(cells...)
	for i := 0; i < rows && err == nil; i++ {
		first := start(i)
		var places [2]int
		for k := 0; k < len(prefixes) && len(columns) > 0; k++ {
			places[k], _ = r.find(first[k])
		}
		cells = append(cells[:0], first[:]...)
		for _, c := range columns {
			for _, place := range places[:len(prefixes)] {
				cells = append(cells, c.of(r.rows[place]))
			}
		}
		err = out.Write(cells...)
	}
	return cmp.Or(err, out.Flush())
}
