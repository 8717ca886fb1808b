package roster

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/names"
)

var (
	// Other tools write "Ida !Jon" or "Ida != Jon".
	exclusionSyntax  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\S\s+!(=|\s?\pL)|\pL!(=|\p{Lu})`) })
	spreadsheetError = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])$`) })
	// Keys of YAML and TOML, labels such as "Lee family:", JSON, HTML and Markdown's tables.
	markup = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[:：]$|^(- )?[\w"-]+(: | = )|^[{|]|^\[(["{].*|[\w.\[\]]*\]|)$|^<[?!/\pL].*>| \| `)
	})
)

// checkQuotes refuses a cell that holds whole rows, as it does between two stray
// quotation marks. Prose has a space after its commas, and seldom just so many.
func checkQuotes(line row, t *table) error {
	for _, cell := range line.cells {
		breaks := strings.Count(cell, "\n")
		if breaks == 0 || line.separator <= 0 || t.width == 1 {
			continue
		}
		separator := string(line.separator)
		count := strings.Count(cell, separator)
		if rows := count / (t.width - 1); count%(t.width-1) == 0 && rows >= breaks && !strings.Contains(cell, separator+" ") {
			return fault.Hint(fault.Ambiguous("", "a cell on line %d may hold other rows, between stray quotation marks: %s", line.line, fault.Quote(cell)),
				"remove the marks or, if it is one cell, put a space after a separator in it")
		}
	}
	return nil
}

// checkName refuses a name that is likely something else.
func checkName(line row, t *table, headings map[string]bool) error {
	name := line.name
	orSkip := func(err error) error {
		return fault.Hint(err, "if it is no person, delete it or add %s %s; if it is one, write the name another way", message.Option("skip"), fault.Quote(name))
	}
	switch isList := t.width == 1; {
	case isTotal(line.key):
		return orSkip(fault.Ambiguous("skip", "line %d may be a total, not a person: %s", line.line, fault.Quote(name)))
	case isAnotherHeader(line, headings):
		return orSkip(fault.Ambiguous("skip", "line %d may be another header, not a person: %s", line.line, fault.Quote(line.text)))
	case strings.Contains(name, "!") && exclusionSyntax().MatchString(name):
		return fault.Hint(fault.Ambiguous("", "line %d has what may be an exclusion in its name: %s", line.line, fault.Quote(name)),
			`write the header "name,exclude", and under it lines such as "Ida,Jon"`)
	case isList && strings.Contains(line.key, "name") && isForeignHeader(name):
		return fault.Hint(fault.Malformed("", "line %d belongs to a table, but not one with commas, semicolons or tabs: %s", line.line, fault.Quote(name)),
			`save the table as CSV; the header of a plain list is the one word "name"`)
	case name[0] == '#' && spreadsheetError().MatchString(name):
		return orSkip(fault.Ambiguous("skip", "line %d has a spreadsheet's error, not a name: %s", line.line, fault.Quote(name)))
	case (strings.ContainsAny(name, ":：") || isList && strings.ContainsAny(name, "={|[<")) && markup().MatchString(name):
		return fault.Hint(fault.Ambiguous("skip", "line %d looks like a label or part of another format, not a name: %s", line.line, fault.Quote(name)),
			"keep only the names, one a line, or save a table as CSV; %s %s leaves this line out", message.Option("skip"), fault.Quote(name))
	}
	return nil
}

// wordsOfTotals has true for those that make a total, and false for those that may stand beside them.
var wordsOfTotals = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(totalWords + " " + personWords + " grand overall group class count number of 人") {
		words[word] = isAmong(word, totalWords)
	}
	return words
})

// isTotal reports whether a name is as "Total", "Grand total" and "Total: 12 people" are.
func isTotal(key string) (found bool) {
	for word := range strings.FieldsFuncSeq(key, isBetweenWords) {
		isTotalWord, known := wordsOfTotals()[word]
		if !known && !unicode.IsDigit(rune(word[0])) {
			return false
		}
		found = found || isTotalWord
	}
	return found
}

// isAnotherHeader finds the header of a second table, whose columns may differ.
func isAnotherHeader(line row, headings map[string]bool) bool {
	name := line.name
	if len(headings) == 0 {
		return false
	}
	if beginsLikeHeading(name) && isHeading(name) {
		cells := line.filled()
		allHeadings := len(cells) > 1 && !slices.ContainsFunc(cells, func(cell string) bool { return !isHeading(cell) })
		if allHeadings || hasWord(name, "name") {
			return true
		}
	}
	return headings[line.key] && (isHeading(name) || slices.ContainsFunc(line.cells, func(cell string) bool { return cell != name && headings[names.Key(cell)] }))
}

// isForeignHeader reports whether an entry of a plain list names the columns of
// another kind of table, as in "| name | email |", "name  team" or JSON.
func isForeignHeader(entry string) bool {
	return hasWord(entry, "name names") && (strings.ContainsAny(entry, "|{") || hasWord(entry, groupHeadings, "exclude"))
}

// checkSeparators refuses a row that was typed or pasted with another separator
// than the header, so that its cells have run together in its name.
func (r *Roster) checkSeparators(people []row, t *table) error {
	const foreign = cellSeparators + "；、|"
	if !slices.ContainsFunc(people, func(line row) bool { return strings.ContainsAny(line.name, foreign) }) {
		return nil
	}
	groups, usual := map[string]bool{}, false // whether whole rows have such names, as "Lee, Ann"
	for _, line := range people {
		for _, group := range r.cellsOf(Group, line) {
			groups[group] = true
		}
		usual = usual || len(line.cells) > 1 && strings.ContainsAny(line.name, foreign)
	}
	for _, line := range people {
		name := line.name
		at := strings.IndexAny(name, foreign)
		if at < 0 || strings.Contains(line.text, `"`+name+`"`) {
			continue
		}
		isShort := line.separator != 0 && len(line.cells) < t.width
		endsWithGroup := len(r.cellsOf(Group, line)) == 0 && groups[strings.TrimLeft(name[at:], foreign+" ")]
		if strings.Contains(name, "\t") || endsWithGroup || isShort && (len(line.cells) == 1 && !usual || name[at] != ',') {
			return fault.Hint(fault.Ambiguous("", "line %d may be one name or several cells: %s", line.line, fault.Quote(name)),
				"separate its cells as the header's are, or put quotation marks around the name")
		}
	}
	return nil
}

func (r *Roster) checkTwice(people []row) error {
	lines := make(map[string]int64, len(people))
	for _, line := range people {
		name, key := line.name, line.key
		if first, seen := lines[key]; seen {
			return fault.Hint(fault.Ambiguous("people", "%s is on the list twice, on lines %d and %d", fault.Quote(name), first, line.line),
				"delete one row or, if these are two people, add a surname or join two columns by repeating %s", message.Option("name-column"))
		}
		lines[key] = line.line
	}
	return nil
}
