package roster

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/reckon/reckon/draw"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/table/csv"
)

var update = flag.Bool("update", false, "rewrite what testdata/lists.txt expects")

// optionsOf reads such as "no-header name=1 skip=Bo".
func optionsOf(words string) Options {
	o := Options{Columns: map[Role][]string{}}
	for word := range strings.FieldsSeq(words) {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "no-header":
			o.NoHeader = true
		case "header":
			o.HasHeader = true
		case "skip":
			o.Skip = append(o.Skip, value)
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
	for _, p := range r.People {
		person := p.Name
		for i, list := range [][]string{append([]string{p.Group}, p.Groups...), p.Exclude, p.Only, {p.Within}} {
			if list = filled(list); len(list) > 0 {
				person += fmt.Sprintf(" %s%q", Roles()[i+1], list)
			}
		}
		people = append(people, person)
	}
	lines = []string{strings.Join(people, " | "), message.Join(r.Summary()[1:], "; ").String()}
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
			for _, line := range filled(describe(Read(strings.NewReader(text), "", optionsOf(line[len(quoted):])))) {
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

func TestASheetReadsAsItsText(t *testing.T) {
	for _, text := range []string{"Santa 2026\n\nname,team\nAnn,x\nBo\n", "Ann\nBo\n", "2031\nAnn\nBo\n", ",First name,Last name\n,Ann,Lee\n", "Ann,x\nBo,y\n", ",Ann\n,Bo\n"} {
		want := describe(Read(strings.NewReader(text), "", Options{}))
		got := describe(ReadSheet(csv.Split(strings.SplitAfter(text, "\n"), 1, ',', false), Options{}))
		if got[0] != want[0] {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestGradesStayOutOfEnvelopes(t *testing.T) {
	for text, want := range map[string]string{
		"Student,ID,Section,Essay\nAnn,1,S1,9\n":             "[]",
		"First name,Last name,Course total (Real)\nAnn,,9\n": "[]",
		"First name,Last name,team,wish\nAnn,,x,tea\n":       "[wish: tea]",
	} {
		r, err := Read(strings.NewReader(text), "", Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(r.Envelopes([]draw.Pair{{Giver: "Bo", Receiver: "Ann"}})[0].Receivers[0].Details); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

// Every line of a text that is read must be accounted for.
func FuzzRead(f *testing.F) {
	f.Add("Santa\nname;team;exclude\nAnn;x;Bo;Cy\n\"Bo\";;\nTotal\n", "skip=total")
	f.Add("Ann,x\nBo\n# c\n", "no-header name=1 only=2")
	f.Fuzz(checkAccounts)
}

func TestEveryLineIsAccountedFor(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	join := func(n int, pieces string) (text string) {
		for list := strings.Split(pieces, "|"); n > 0; n-- {
			text += list[random.IntN(len(list))]
		}
		return text
	}
	for range 5000 {
		checkAccounts(t, join(random.IntN(16), "\n|\n|\n|\n|,|,|;|\t|，| |\"|name|team|exclude|Student|first name|Ann|Bo|Cy|7|a@b|# |-|Total"),
			join(random.IntN(3), "no-header |header |name=1 |name=2 |name=0 |group=2 |group=team |only=3 |within=1 |skip=Bo "))
	}
}

func checkAccounts(t *testing.T, text, options string) {
	r, err := Read(strings.NewReader(text), "", optionsOf(options))
	if err != nil || strings.ContainsAny(text, "\"\r`~\ufeff") || !utf8.ValidString(text) {
		return
	}
	seen := map[int64]bool{r.HeaderLine: true}
	for _, e := range r.Entries {
		seen[e.Line] = true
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

func TestWrittenPairsComeBack(t *testing.T) {
	r, err := Read(strings.NewReader("mail,name,,Mail,,Excluded\n@a,=1+1,,x,y\nb,\"Zoë, \"\"Z\"\"\"\n"), "", Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Notes) != 2 || !strings.Contains(r.Notes[0].String(), "Excluded") || !strings.Contains(r.Notes[1].String(), "=1+1") {
		t.Errorf("notes: %q", r.Notes)
	}
	pairs := []draw.Pair{{Giver: "=1+1", Receiver: `Zoë, "Z"`}}
	var out strings.Builder
	const want = "giver,receiver,giver_mail,receiver_mail,giver_Mail_4,receiver_Mail_4,giver_column_5,receiver_column_5,giver_Excluded,receiver_Excluded\n" +
		`'=1+1,"Zoë, ""Z""",'@a,b,x,,y,,,` + "\n"
	if err := r.WriteCSV(&out, pairs); err != nil || out.String() != want {
		t.Fatalf("got %s, %v", &out, err)
	}
	for _, c := range [][2]string{
		{want, ""},
		{want, "windows-1252"},
		{"receiver;giver\nZoë, \"Z\";=1+1\n", "utf-8-sig"},
		{"Receiver;Giver\nZo\xeb, \"Z\";=1+1\n", "Latin-1"},
		{"Receiver;Giver\nZo\xeb, \"Z\";=1+1\n", "windows-1252"},
		{"\ufeff" + `{"pairs":[{"giver":"=1+1","receiver":"Zoë, \"Z\""}],"seed":"x"}`, ""},
	} {
		if got, err := ReadPairs(strings.NewReader(c[0]), c[1]); err != nil || !slices.Equal(got.Pairs, pairs) {
			t.Errorf("%q: got %q, %v", c, got.Pairs, err)
		}
	}
}

func TestEndlessTextIsRefused(t *testing.T) {
	chunk := strings.Repeat("x", 1<<20)
	var chunks []io.Reader
	for range maxBytes>>20 + 1 {
		chunks = append(chunks, strings.NewReader(chunk))
	}
	if _, err := io.Copy(io.Discard, &limitedReader{from: io.MultiReader(chunks...)}); err == nil {
		t.Error("no error")
	}
}

func TestPeopleAreBounded(t *testing.T) {
	var list strings.Builder
	for i := range maxPeople {
		fmt.Fprintln(&list, "P", i)
	}
	if r, err := Read(strings.NewReader(list.String()), "", Options{}); err != nil || len(r.People) != maxPeople {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := Read(strings.NewReader(list.String()+"Ann"), "", Options{}); !strings.Contains(fmt.Sprint(err), "limit of 100000 people") {
		t.Errorf("past the limit: %v", err)
	}
	text := strings.NewReader(strings.Repeat("\n", 2*maxLines))
	if _, err := Read(text, "", Options{}); err == nil || text.Len() == 0 {
		t.Errorf("past the limit of lines: %v, with %d bytes unread", err, text.Len())
	}
}

func TestBansAreBounded(t *testing.T) {
	_, err := Read(strings.NewReader("name,exclude\nA,\""+strings.Repeat("B;", maxExclusions)+"B\"\nB\n"), "", Options{})
	if !strings.Contains(fmt.Sprint(err), "limit of 2000000 exclusions") {
		t.Errorf("got %v", err)
	}
	if testing.Short() {
		return
	}
	_, err = ReadPairs(strings.NewReader("giver,receiver\n"+strings.Repeat("A,B\n", maxPairs+1)), "")
	if !strings.Contains(fmt.Sprint(err), "limit of 1000000 pairs") {
		t.Errorf("got %v", err)
	}
	_, err = ReadPairs(strings.NewReader("giver,receiver"+strings.Repeat(",x", 8000)+"\n"+strings.Repeat("A,B\n", 9000)), "")
	if !strings.Contains(fmt.Sprint(err), "limit of 67108864 cells") {
		t.Errorf("a wide table: got %v", err)
	}
}
