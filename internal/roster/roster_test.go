package roster

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/message"
)

var update = flag.Bool("update", false, "rewrite what testdata/lists.txt expects")

func read(text string, o Options) (*Roster, error) { return readAs(text, false, o) }

func readAs(text string, isTable bool, o Options) (*Roster, error) {
	source, err := FromText(strings.NewReader(text), "")
	if err != nil {
		return nil, err
	}
	source.IsTable = source.IsTable || isTable
	return Read(source, o)
}

func readPairs(text, encoding string) (Earlier, error) {
	source, err := FromText(strings.NewReader(text), encoding)
	if err != nil {
		return Earlier{}, err
	}
	return ReadPairs(source)
}

// optionsOf reads words such as "no-header name=1 skip=Bo_Li", in which an underscore is a space.
func optionsOf(words string) Options {
	o := Options{Columns: map[Role][]string{}}
	for word := range strings.FieldsSeq(words) {
		switch key, value, _ := strings.Cut(strings.ReplaceAll(word, "_", " "), "="); key {
		case "no-header":
			o.NoHeader = true
		case "header":
			o.HasHeader = true
		case "skip":
			o.Skip = append(o.Skip, value)
		case "include":
			o.Include = append(o.Include, value)
		case "table": // it is for the source
		default:
			o.Columns[Role(key)] = append(o.Columns[Role(key)], value)
		}
	}
	return o
}

func describe(r *Roster, err error) (lines []string) {
	if err != nil {
		return []string{"refused: " + err.Error()}
	}
	var people []string
	for _, p := range r.ForDraw() {
		person := p.Name
		for i, list := range [][]string{append([]string{p.Group}, p.Groups...), p.Exclude, p.Only, {p.Within}} {
			if list = filled(list); len(list) > 0 {
				person += fmt.Sprintf(" %s%q", Roles()[i+1], list)
			}
		}
		people = append(people, person)
	}
	summary := slices.DeleteFunc(r.Summary()[1:], func(m message.Message) bool { return m.String() == "envelopes show only the name" })
	lines = []string{strings.Join(people, " | "), message.Join(summary, "; ").String()}
	for _, note := range r.Notes {
		lines = append(lines, note.String())
	}
	return lines
}

func TestLists(t *testing.T) {
	const path = "testdata/lists.txt"
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want, got := strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"), []string{}
	for _, line := range want {
		if !strings.HasPrefix(line, "\t") {
			got = append(got, line)
		}
		if quoted, err := strconv.QuotedPrefix(line); err == nil {
			text, _ := strconv.Unquote(quoted)
			for _, line := range filled(describe(readAs(text, strings.HasSuffix(line, " table"), optionsOf(line[len(quoted):])))) {
				got = append(got, "\t"+line)
			}
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(got, "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	for i, line := range got {
		if line != want[min(i, len(want)-1)] {
			t.Fatalf("%s:%d: got %s", path, i+1, line)
		}
	}
}
