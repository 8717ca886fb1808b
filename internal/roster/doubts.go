package roster

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/reckon/reckon/internal/message"
)

// doubts has what must be known of a whole table to judge one of its rows.
type doubts struct {
	*table
	nameColumns []Column
	isCanvas    bool

	fences      []int64                   // their lines
	byLine      map[int64]message.Message // the doubts that come of comparing rows
	mayBeHeader row                       // a first row that nothing says is a person; its line is 0 if there is none
	areInverted bool                      // most names are written as "Lee, Ann" is
}

func newDoubts(r *Roster, t *table) *doubts {
	has := keysOf(t.header.cells)
	isCanvas := has["id"] && (has["student"] || has["lastname"]) && (has["section"] || has["sis user id"] || has["sis login id"])
	return &doubts{table: t, nameColumns: r.byRole[Name], isCanvas: isCanvas, byLine: map[int64]message.Message{}}
}

// cannotBePerson returns the reason to skip a row, if there is one.
func (d *doubts) cannotBePerson(line row, isNameless, hasMarks bool) message.Message {
	switch reason := passedOver(line); {
	case !reason.IsZero():
		return reason
	case line.line < d.header.line && line.fullness() < d.header.fullness() && !(line.isWide() && slices.ContainsFunc(line.cells, isAddress)):
		return message.New("above the header")
	case isNameless && hasMarks:
		return message.New("a mark with no name")
	case !d.isNarrow && slices.EqualFunc(line.cells, d.header.cells, strings.EqualFold):
		return message.New("the header again")
	case d.isCanvas && (isNameless && line.line == d.header.line+1 || line.key == "points possible" || line.key == "student, test" || line.key == "test student"):
		return message.New("a row that Canvas adds")
	}
	return message.Message{}
}

// compare finds the rows that are unlike the others.
func (d *doubts) compare(rows []row, hasMarks bool, o Options) {
	const enough = 50 // lines to compare a first line with
	if len(rows) == 0 {
		return
	}
	for i, line := range rows {
		switch {
		case hasMarks && markOf(line.text) == "":
			d.byLine[line.line] = message.New("it has no number or bullet, as the others do")
		case d.isNarrow && !hasMarks && d.header.line == 0 && !o.NoHeader && i == len(d.byLine) && isUnlike(line, rows[i+1:min(len(rows), i+enough)]):
			d.byLine[line.line] = message.New("it is unlike the lines below it")
		}
	}
	if d.wantsHeading {
		d.mayBeHeader = rows[max(slices.IndexFunc(rows, row.isWide), 0)]
		d.byLine[d.mayBeHeader.line] = message.New("it may be the header")
	}
	if len(d.nameColumns) > 1 {
		d.compareEnds(rows, message.New("it lacks a part of the name, which the others have"), func(line row) bool {
			return !slices.ContainsFunc(d.nameColumns, func(c Column) bool { return c.of(line) == "" })
		})
	}
	if !d.isNarrow {
		d.compareEnds(rows, message.New("it lacks an e-mail address, which the others have"), func(line row) bool { return slices.ContainsFunc(line.cells, isAddress) })
	}
	// A row that was typed with commas under a header with tabs has one cell, and says nothing about names.
	isInverted := func(line row) bool { return (d.isNarrow || line.written > 1) && strings.Contains(line.name, ", ") }
	d.areInverted = 2*count(rows, isInverted) > len(rows)
}

// compareEnds doubts the rows at either end of a table that lack what nearly all those between have.
// That is where exports put dates, points and averages.
func (d *doubts) compareEnds(rows []row, reason message.Message, has func(row) bool) {
	start, end := slices.IndexFunc(rows, has), len(rows)
	for start >= 0 && !has(rows[end-1]) {
		end--
	}
	if start < 0 || end-start == len(rows) {
		return
	}
	if n := count(rows[start:end], has); n > 1 && 2*n >= len(rows) && 10*n >= 9*(end-start) {
		for _, line := range slices.Concat(rows[:start], rows[end:]) {
			d.byLine[line.line] = reason
		}
	}
}

// isUnlike reports whether a line at the top of a list may be a title or a heading.
func isUnlike(line row, below []row) bool {
	if meaningOf(line.name) != unknown || len(below) > 0 && meaningOf(below[0].name) == fullName {
		return true
	} else if len(below) < 2 {
		return false
	}
	for _, has := range []func(string) bool{
		isAddress,
		func(name string) bool { return strings.ContainsFunc(name, unicode.IsDigit) },
		func(name string) bool { return strings.ContainsAny(name, "#!！?？$€£¥") },
		func(name string) bool {
			return slices.ContainsFunc(wordsOf(name), func(word string) bool { return word == "santa" || meaningOf(word) != unknown })
		},
	} {
		if n := count(below, func(r row) bool { return has(r.name) }); has(line.name) && 2*n < len(below) || !has(line.name) && n == len(below) {
			return true
		}
	}
	last := below[len(below)-1]
	isSetApart := len(below) > 2 && below[0].line > line.line+1 && last.line-below[0].line == int64(len(below)-1)
	return isSetApart || !slices.ContainsFunc(below, func(r row) bool { return wordCount(r.name)+2 > wordCount(line.name) })
}

// wordCount takes each Chinese character for a word.
func wordCount(name string) int {
	return max(len(strings.Fields(name)), count([]rune(name), func(r rune) bool { return unicode.Is(unicode.Han, r) }))
}

func isAddress(cell string) bool {
	return strings.IndexByte(cell, '@') > 0 && !strings.Contains(cell, " ")
}

// markup matches a label, a key of YAML or TOML, JSON, HTML, a table in Markdown and a spreadsheet's error.
var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`:$|：|: | = |^[\[\]{}|]|^<[?!/\pL].*>|^#(N/A|[A-Z/0]+[!?])$`)
})

// exclusion matches the way in which other tools write one: "Ida !Jon" or "Ida != Jon".
var exclusion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\S\s+!(=|\s?\pL)|\pL!(=|\p{Lu})`) })

// about returns the reason to doubt a row, if there is one.
func (d *doubts) about(line row) message.Message {
	if reason, ok := d.byLine[line.line]; ok {
		return reason
	}
	fencesAbove, _ := slices.BinarySearch(d.fences, line.line)
	switch {
	case line.line < d.header.line:
		return message.New("it is above the header, and as full as a row")
	case len(d.fences) > 1 && fencesAbove%2 == 0:
		return message.New("it is outside the fence")
	case !slices.ContainsFunc(d.nameColumns, func(c Column) bool { return c.of(line) != "" }):
		return message.New("it has no name")
	case isTotal(line.key):
		return message.New("it may be a total")
	case d.isLikeHeader(line):
		return message.New("it may be the header")
	case (strings.ContainsAny(line.name, ":：{#") || d.isNarrow && strings.ContainsAny(line.name, "=[]}|<")) && markup().MatchString(line.name):
		return message.New("it looks like a label, or part of another format")
	case strings.Contains(line.name, "!") && exclusion().MatchString(line.name):
		return message.New("it may have an exclusion in its name")
	case d.hasRunTogether(line):
		return message.New("its name may be several cells, with another separator between them")
	case d.holdsRows(line):
		return message.New("a cell of it may hold other rows, between stray quotation marks")
	}
	return message.Message{}
}

// isTotal reports whether a name begins or ends as "Total: 12" and "Class average" do.
func isTotal(key string) bool {
	first, _, _ := strings.Cut(key, " ")
	last := key[strings.LastIndexByte(key, ' ')+1:]
	return known()[strings.TrimRight(first, "s:")] == total || last != first && known()[strings.TrimSuffix(last, "s")] == total
}

// isLikeHeader finds a header that was sorted among its rows, or that of a second table.
func (d *doubts) isLikeHeader(line row) bool {
	if !strings.HasSuffix(line.key, "name") && known()[line.key] == unknown {
		return false // as for nearly every name
	}
	meaning := meaningOf(d.nameColumns[0].of(line))
	return meaning == fullName || meaning == noun || meaning != unknown && !d.isNarrow
}

// hasRunTogether reports whether a row may have been typed or pasted with another separator than the table's.
func (d *doubts) hasRunTogether(line row) bool {
	name := line.name
	switch {
	case !strings.ContainsFunc(name, func(r rune) bool { return isSeparator(r) || r == '|' }), line.separator == 0:
		return false
	case strings.Contains(line.text, `"`+strings.ReplaceAll(name, `"`, `""`)+`"`):
		return false
	case strings.Contains(name, "\t"):
		return true
	case line.isWide() && line.written >= d.width:
		return false
	}
	family, given, ok := strings.Cut(name, ", ")
	return !ok || strings.ContainsFunc(family+given, isSeparator) || !d.areInverted && !strings.HasSuffix(given, ".") // "King, Jr." is a name
}

// holdsRows reports whether a cell has line breaks, and the separators of whole rows.
// In ordinary text a space follows each comma, and the commas rarely add up to whole rows.
func (d *doubts) holdsRows(line row) bool {
	return line.separator != 0 && d.width > 1 && slices.ContainsFunc(line.cells, func(cell string) bool {
		breaks := strings.Count(cell, "\n")
		if breaks == 0 {
			return false
		}
		separators := strings.Count(cell, string(line.separator))
		return separators%(d.width-1) == 0 && separators/(d.width-1) >= breaks && !isSpaced(cell, line.separator)
	})
}
