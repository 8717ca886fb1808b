package roster

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/reckon/reckon/internal/names"
)

// A meaning is what a known heading says of its column.
type meaning int

const (
	noMeaning meaning = iota
	fullName
	firstName
	lastName
	noun    // such as "Student", which may as well be a cell or somebody's name
	contact // is never a cell of a person's row
	group
	exclude
	only
	within
	wish
	total // heads a row, not a column
)

// known has the headings that are matched whole. They include the words of the page, in both its languages.
var known = sync.OnceValue(func() map[string]meaning {
	known := map[string]meaning{}
	for meaning, list := range map[meaning]string{
		fullName: "name, full name, fullname, display name, preferred name, legal name, first and last name, first last name, " +
			"people, naam, namn, navn, nom complet, nombre completo, nome completo, имя, 姓名, 姓 名, 学生姓名, 员工姓名, 名字, 名单, 氏名, 名前, 이름",
		firstName: "first, first name, firstname, given name, forename, vorname, voornaam, prénom, nombre, nome",
		lastName:  "last, last name, lastname, family name, surname, nachname, achternaam, nom, apellido, cognome, sobrenome",
		noun:      "student, pupil, employee, participant, attendee, person, member, guest, player, teilnehmer, 学生, 员工",
		contact:   "email, e mail, email address, e mail address, username, timestamp, 邮箱",
		group:     "group, household, family, families, team, 家庭",
		exclude:   "exclude, excluded, exclusion, must not draw, 不能抽到",
		only:      "may draw only, 只能抽到",
		within:    "draws within, 只在同组内抽",
		wish:      "wish, wishes, wishlist, wish list, 心愿",
		total:     "total, subtotal, average, summe, gesamt, 合计, 总计, 小计",
	} {
		for heading := range strings.SplitSeq(list, ", ") {
			known[names.Key(heading)] = meaning
		}
	}
	return known
})

// meaningOf looks up a heading or its plural. It does without punctuation, the number and start of a form's
// question, and an aside: "1. What is your name? (in full)". A number in brackets is no aside, since
// Canvas puts one after the title of each assignment.
func meaningOf(heading string) meaning {
	const longest = 1000
	if len(heading) > longest {
		return noMeaning
	}
	question, _, _ := strings.Cut(heading[len(markOf(heading)):], "\n")
	before, rest, _ := strings.Cut(names.Key(question), "(")
	if aside, after, _ := strings.Cut(rest, ")"); strings.ContainsFunc(aside, unicode.IsLetter) && suggestedRole(aside) == "" {
		question = before + " " + after
	}
	key := strings.Join(wordsOf(question), " ")
	for _, start := range []string{"what is ", "what s ", "please ", "enter ", "your ", "您的", "你的"} {
		key = strings.TrimPrefix(key, start)
	}
	if whose, what, _ := strings.Cut(key, " "); known()[whose] == noun && strings.HasSuffix(what, "name") {
		key = strings.TrimPrefix(what, "s ") // "Student name", "Student's first name"
	}
	return cmp.Or(known()[key], known()[strings.TrimSuffix(key, "s")])
}

func (m meaning) isOfNames() bool { return fullName <= m && m <= noun }

func (m meaning) role() Role {
	return [total + 1]Role{group: Group, exclude: Exclude, only: Only, within: Within, wish: Wish}[m]
}

func wordsOf(text string) []string { return strings.FieldsFunc(names.Key(text), isBetweenWords) }

func isBetweenWords(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
}

// suggestedRole returns the role that a heading mentions, as "Which household are you in?" does.
func suggestedRole(heading string) Role {
	text := " " + strings.Join(wordsOf(heading), " ") + " "
	mentions := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
	}
	switch {
	case mentions(" exclud", " exclusion", "not draw", "not pair", "not match", " t draw", "不能抽", "排除"):
		return Exclude
	case mentions(" household", " family ", " families ", " famille ", " familie ", " familia ", " haushalt", " couple", "家庭"), text == " house ":
		return Group
	}
	return ""
}

// isOfPartners reports whether a heading is about partners, who may or may not be on the list.
func isOfPartners(heading string) bool {
	return slices.ContainsFunc(wordsOf(heading), func(word string) bool { return word == "spouse" || word == "partner" || word == "配偶" })
}

// listsGroups reports whether each cell under a heading is a list of groups, as in Moodle's export.
func listsGroups(heading string) bool {
	return slices.Contains([]string{"groups", "teams", "households", "families", "sections", "gruppen", "groupes", "grupos"}, names.Key(heading))
}

// isPlaceholder reports whether a cell is what people write for nobody.
func isPlaceholder(cell string) bool {
	switch strings.TrimSuffix(strings.ToLower(cell), ".") {
	case "none", "n/a", "n.a", "na", "nil", "no", "nobody", "no one", "not applicable", "-", "--", "–", "—", "/", "?", "无", "没有":
		return true
	}
	return false
}
