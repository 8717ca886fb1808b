package csv

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/reckon/reckon"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/table/text"
)

// readRoster shows a table as "name|group 2:Ann|a".
func readRoster(content, encoding string) (string, error) {
	decoded, err := text.Decode(strings.NewReader(content), encoding)
	if err != nil {
		return "", err
	}
	r, err := NewReader(decoded, [][]string{{"name"}})
	if err != nil {
		return "", err
	}
	records, err := readAll(r)
	shown := strings.Join(r.Header, "|")
	for _, record := range records {
		shown += fmt.Sprintf(" %d:%s", record.Line, strings.Join(record.Cells, "|"))
	}
	return shown, err
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	for _, c := range []struct{ name, text, encoding, want string }{
		{"clean", "name,group\nAnn,a\nBo,\n", "", "name|group 2:Ann|a 3:Bo|"},
		{"semicolons", "\ufeffname;group\r\nAnn;a,b\r\nBo", "", "name|group 2:Ann|a,b 3:Bo|"},
		{"tabs", "id\tname\tgroup\n\tAnn\t\n", "", "id|name|group 2:|Ann|"},
		{"old Mac", "name,group\rAnn,a\r\rBo,b\r", "", "name|group 2:Ann|a 4:Bo|b"},
		{"titles", "sep=;\n\"Santa, 2026\n\n Name ;Team\n;\n  \nAnn;a\n;;\n", "", "Name|Team 7:Ann|a"},
		{"named separator", "\ufeffsep=|\r\nname|a,b,c\r\nAnn|\"x|y\"\r\n||\r\n", "", "name|a,b,c 3:Ann|x|y"},
		{"named among others", "\"SEP=;\"\nname;a,name,c\nAnn;1,2,3\n", "", "name|a,name,c 3:Ann|1,2,3"},
		{"named tab", "sep=\t\t\nname\tx\nAnn\t1\n", "", "name|x 3:Ann|1"},
		{"named too late", "name,x\nsep=|,1\n", "", "name|x 2:sep=||1"},
		{"title like a header", "Name,\nname,group\nAnn,a\n", "", "name|group 3:Ann|a"},
		{"spaces after commas", "name, exclude\nAnn, \"Bo, Cy\"\n", "", "name|exclude 2:Ann|Bo, Cy"},
		{"spaces kept", "name,note\nAnn, x \n", "", "name|note 2:Ann| x "},
		{"empty columns", "name,,\nAnn,,\n", "", "name 2:Ann"},
		{"nameless column", "name,,\nAnn,x,\n", "", "name| 2:Ann|x"},
		{"inner quotes", "name,group\nRobert \"Bob\" Li,a\n", "", "name|group 2:Robert \"Bob\" Li|a"},
		{"tall cells", "\"wish\nlist\",name\n\"a\r\n\nb\",Ann\n,Bo\n", "", "wish\nlist|name 3:a\r\n\nb|Ann 6:|Bo"},
		{"one column", "name\nKing, Jr.\n\"Li, Bo\"\n", "", "name 2:King, Jr. 3:Li, Bo"},
		{"quotation first", "name,wish\n\"Bob\" Smith,\"socks\"\n\"A\" \"B\",5\" disk\n", "", "name|wish 2:\"Bob\" Smith|socks 3:\"A\" \"B\"|5\" disk"},
		{"marks beside a quotation", "name,wish,size\nRobert \"Bob\" Li,\"socks, tea\",12\" pan\nAnn,,5\"\n", "", "name|wish|size 2:Robert \"Bob\" Li|socks, tea|12\" pan 3:Ann||5\""},
		{"late nameless column", "name,,\n" + strings.Repeat(",,\n", 300) + "Ann,,\nBo,,x", "", "name 302:Ann 303:Bo||x"},
		{"UTF-16", "\xff\xfen\x00a\x00m\x00e\x00\n\x00\xeb\x00", "gbk", "name 2:ë"},
		{"GBK", "name\n\xc0\xee\xc0\xd7\n", "GBK", "name 2:李雷"},
	} {
		if got, err := readRoster(c.text, c.encoding); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestCSVRefusals(t *testing.T) {
	for _, c := range []struct{ text, encoding, want string }{
		{"", "", "it is empty"},
		{"\n,,\n", "", "it is empty"},
		{"PK\x03\x04\x14\x00", "", "save it as CSV"},
		{"n\x00a\x00", "", "not UTF-8"},
		{"name\nZo\xeb\n", "", "line 2 is not UTF-8"},
		{"\ufeffname\nZo\xeb\n", "", "line 2 is not UTF-8"},
		{"name\n\xff\n", "gbk", "line 2 is not in the encoding"},
		{"name\n", "klingon", `unknown encoding "klingon"`},
		{"who;team\nAnn;a\nBo;b\n", "", `no column called "name" among "who", "team"`},
		{"name,exclude\nAnn,Bo,Cy\n", "", "line 2 has more cells than the header (3, not 2)"},
		{"name,group\nAnn,\"a\nBo,b\n", "", "line 2 has a quotation mark"},
		{"name,group\n\"Li, Bob\" Jr,a\nBo,\"b\"\n", "", "line 2 has a quotation mark"},
		{"name,group\nAnn,a\n\"Bo,b", "", "line 3 has a quotation mark"},
	} {
		_, err := readRoster(c.text, c.encoding)
		if input, ok := errors.AsType[*reckon.InputError](err); !ok || !strings.Contains(input.Reason, c.want) {
			t.Errorf("%q: got %v, want an InputError with %q", c.text, err, c.want)
		}
	}
}

func TestCheckHeader(t *testing.T) {
	header := []string{"Team", "Family", "note", "NOTE"}
	for want, names := range map[string][]string{
		"<nil>": {"group", "family", "note"},
		`there is no column called "a", "b" or "c" among "Team", "Family", "note", "NOTE"`: {"a", "b", "c", "d.e"},
		`two columns are called "note"`: {"note", "team"},
	} {
		if got := fmt.Sprint(CheckHeader(header, [][]string{names})); got != want {
			t.Errorf("%q: got %s, want %s", names, got, want)
		}
	}
}

func TestFormulasAreGuarded(t *testing.T) {
	var out bytes.Buffer
	w := NewWriter(&out, ',')
	w.Write("=1+1", "@x", "+1", "-2+3", "-Inf", " =1", "'=1", "-5", "-1.5e3", "'tis", "a=b")
	want := "'=1+1,'@x,'+1,'-2+3,'-Inf,' =1,''=1,-5,-1.5e3,'tis,a=b\n"
	if err := w.Flush(); err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", &out, err, want)
	}
}

func TestCSVReadsBackAsWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := strings.Split("=|-|+|'|\"|,|;|\t|\r|\n| |1|é|x", "|")
	for range 300 {
		var out bytes.Buffer
		var want, got [][]string
		w := NewWriter(&out, rune(separators[random.IntN(3)]))
		w.Write("a", "name", "b")
		for range 5 {
			row := []string{"", "x", ""}
			for range random.IntN(12) {
				row[random.IntN(2)*2] += pieces[random.IntN(len(pieces))]
			}
			w.Write(row...)
			want = append(want, row)
		}
		w.Flush()
		r, err := NewReader(iotest.OneByteReader(&out), [][]string{{"name"}})
		if err != nil {
			t.Fatal(err)
		}
		records, err := readAll(r)
		for _, record := range records {
			got = append(got, record.Cells)
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestAQuotationMayBeginACell(t *testing.T) {
	r, err := NewReader(strings.NewReader("id\tname\tnote\r\n1\t\"Bob\" Smith\tx\r\n2\tAnn\t\"Hi\", she said\r\n3\t\"a\r\nb\"\t\r\n4\t\"C\"y"), [][]string{{"name"}})
	if err != nil {
		t.Fatal(err)
	}
	records, err := readAll(r)
	want := "[{2 [1 \"Bob\" Smith x]} {3 [2 Ann \"Hi\", she said]} {4 [3 a\r\nb ]} {6 [4 \"C\"y ]}] <nil>"
	if got := strings.ReplaceAll(fmt.Sprint(records, err), " false}", "}"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCSVWidthIsBounded(t *testing.T) {
	for i, c := range []struct{ text, want string }{
		{"name" + strings.Repeat(",c", text.MaxColumns-1), "<nil>"},
		{"name" + strings.Repeat(",", 2*text.MaxColumns), "<nil>"},
		{"name" + strings.Repeat(",c", text.MaxColumns), "the header has 10001 columns"},
		{"name,x\nAnn,\"" + strings.Repeat(",", maxCells) + `"`, "<nil>"},
		{"name,x\nAnn" + strings.Repeat(",", maxCells), "line 2 has too many cells"},
	} {
		if _, err := readRoster(c.text, ""); !strings.HasPrefix(fmt.Sprint(err), c.want) {
			t.Errorf("case %d: got %v, want %s", i, err, c.want)
		}
	}
}

func readAll(r *Reader) (records []Record, err error) {
	for {
		switch record, err := r.Read(); {
		case err == io.EOF:
			return records, nil
		case errors.Is(err, ErrExtraCells):
			return nil, fault.Malformed("", "line %d has %v", record.Line, err)
		case err != nil:
			return nil, err
		default:
			records = append(records, record)
		}
	}
}
