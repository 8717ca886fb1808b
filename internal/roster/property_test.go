package roster

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/reckon/reckon/internal/names"
)

// awkwardNames returns different names, made of all that the rules look at.
func awkwardNames(random *rand.Rand) (list []string) {
	pieces := strings.Split("Ann|Bo|Cy|Di|Zoë|李雷|Иван|نور|राम|𠮷|🎁|A|E|7|2031|Name|name|names|Student|Guest|First|last name|姓名|家庭|Team|Email|wish|"+
		"Total|Summe|合计|Points Possible|None|Re:|:|：|=|!|#|##|-|*|•|1.|2.|3)|①|---|```|{|]|<b>|a@b.org|Jr.|,|;|\t|\"|'", "|")
	for n := 2 + random.IntN(6); len(list) < n; {
		var words []string
		for range 1 + random.IntN(2)*random.IntN(3) {
			words = append(words, pieces[random.IntN([]int{11, len(pieces)}[random.IntN(2)])])
		}
		name := strings.TrimSpace(strings.Join(words, []string{" ", " ", ""}[random.IntN(3)]))
		// In a file, a separator at either end is an empty cell, and an apostrophe at the start may guard a formula.
		if name != "" && name == bare(name) && name[0] != '\'' && !keysOf(list)[names.Key(name)] {
			list = append(list, name)
		}
	}
	return list
}

// listOf writes one name on each line, with blank lines here and there.
func listOf(random *rand.Rand, list []string) (text string, lines []int64) {
	for _, name := range list {
		if random.IntN(6) == 0 {
			text += "\n"
		}
		if strings.ContainsAny(name, ",;\t\"") {
			name = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
		}
		text += name + "\n"
		lines = append(lines, int64(strings.Count(text, "\n")))
	}
	return text, lines
}

func TestEverybodyIsDrawnOrTheListIsRefused(t *testing.T) {
	random, read := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		list := awkwardNames(random)
		text, lines := listOf(random, list)
		r, err := readAs(text, random.IntN(4) == 0, Options{})
		if err != nil {
			continue
		}
		read++
		isFirst := true
		for i, name := range list {
			isDrawn := slices.ContainsFunc(r.People, func(p Person) bool { return p.Line == lines[i] && (p.Name == name || markOf(name)+p.Name == name) })
			isNoName := strings.HasPrefix(name, "# ") || strings.HasPrefix(name, "## ") || strings.HasPrefix(name, "```") ||
				strings.Trim(name, "-=* ,;\t") == "" || markOf(name) == name
			isHeader := isFirst && r.HeaderLine == lines[i] && meaningOf(name) != noMeaning
			if !isDrawn && !isNoName && !isHeader {
				t.Errorf("%q of %q is not drawn", name, text)
			}
			isFirst = isFirst && isNoName
		}
	}
	if read < 400 {
		t.Errorf("only %d lists were read", read)
	}
}

func TestAnybodyCanBeIncluded(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		list := awkwardNames(random)
		text, _ := listOf(random, list)
		r, err := readAs(text, random.IntN(4) == 0, Options{Include: list})
		if err != nil || !slices.EqualFunc(r.People, list, func(p Person, name string) bool { return p.Name == name }) {
			t.Errorf("%q is read as %q", text, describe(r, err))
		}
	}
}

// Whatever the text, each doubted line can be settled by its name, and no line is lost.
func TestEveryLineIsAccountedFor(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	join := func(n int, pieces string) (text string) {
		for list := strings.Split(pieces, "|"); n > 0; n-- {
			text += list[random.IntN(len(list))]
		}
		return text
	}
	for range 4000 {
		checkAccounts(t, join(random.IntN(20), "\n|\n|\n|\n|,|,|;|\t|，| |\"|name|team|exclude|Student|first name|surname|email|Ann|Bo|Cy|7|1. |a@b|# |-|Total"),
			join(random.IntN(3), "no-header |header |name=1 |name=2 |name=0 |group=2 |group=team |only=3 |within=1 |show=2 |ignore=1 |skip=Bo "))
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Santa\nname;team;exclude\nAnn;x;Bo;Cy\n\"Bo\";;\nTotal\n", "skip=total")
	f.Add("Ann,x\nBo\n# c\n", "no-header name=1 only=2")
	f.Fuzz(checkAccounts)
}

func checkAccounts(t *testing.T, text, options string) {
	o := optionsOf(options)
	r, err := read(text, o)
	readPairs(text, "") // it must not panic
	if r != nil && r.Doubted != nil {
		for _, line := range r.Doubted {
			o.Skip = append(o.Skip, line.Name)
		}
		if r, err = read(text, o); r.Doubted != nil {
			t.Errorf("%q with %s is still doubted after skipping %q", text, options, o.Skip)
		}
	}
	if err != nil || strings.ContainsAny(text, "\"\r`~=\ufeff") || !utf8.ValidString(text) {
		return
	}
	seen := map[int64]bool{r.HeaderLine: true}
	for _, p := range r.People {
		seen[p.Line] = true
	}
	for _, s := range r.Skipped {
		seen[s.Line] = true
	}
	for i, line := range strings.Split(text, "\n") {
		if bare(line) != "" && !seen[int64(i+1)] {
			t.Errorf("line %d of %q is lost with %s", i+1, text, options)
		}
	}
}
