package table

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/table/text"
)

// put fills cells with JSON.
func put(cells *Cells, values ...string) {
	for _, value := range values {
		cells.Append(func(text []byte) []byte { return append(text, value...) })
	}
}

// extend adds to each row the column "value", which is its "n" plus one.
func extend(ctx context.Context, r *Reader, w io.Writer, format Format) error {
	return Extend(ctx, r, w, format, Extension[int64]{
		Columns: []Column{{Name: "value", Like: "0"}},
		Tally:   func(int64, *RowError) {},
		Answer: func(_ context.Context, row *Row, cells *Cells) (int64, error) {
			n, err := strconv.ParseInt(row.Find("n").Text(), 10, 64)
			if put(cells, fmt.Sprint(n+1)); err != nil {
				return 0, errors.New("no n")
			}
			return n, nil
		},
	})
}

func openContent(t *testing.T, content string) (*Reader, error) {
	path := filepath.Join(t.TempDir(), "rows")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	r, err := Open(t.Context(), []string{path}, Options{Columns: [][]string{{"n"}}})
	if err == nil {
		t.Cleanup(func() { r.Close() })
	}
	return r, err
}

// extended returns the content of a file after extend.
func extended(t *testing.T, content string, format Format) string {
	t.Helper()
	r, err := openContent(t, content)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := extend(t.Context(), r, &out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// asLines returns the rows of a file as JSON Lines.
func asLines(t *testing.T, content string) string {
	t.Helper()
	r, err := openContent(t, content)
	if err != nil {
		t.Fatal(err)
	}
	var cells Cells
	err = r.Each(t.Context(), func(row *Row) error {
		cells.startRow()
		cells.copy(row, nil)
		cells.endRow()
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(cells.text)
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%.2000s\nwant\n%.2000s", got, want)
	}
}

func TestOrderIsKeptInEveryFormat(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	rows := 1<<16 + 100
	if testing.Short() {
		rows = 5000
	}
	for _, from := range []Format{JSONLines, CSV, Parquet} {
		var in bytes.Buffer
		w := NewWriter(&in, from, []Column{{Name: "n", Like: "0"}})
		for n := range rows {
			put(w.Cells, fmt.Sprint(n))
			w.EndRow()
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		for _, to := range []Format{JSONLines, TSV, Parquet} {
			r, err := openContent(t, extended(t, in.String(), to))
			if err != nil {
				t.Fatal(err)
			}
			n := 0
			err = r.Each(t.Context(), func(row *Row) error {
				if n++; row.Find("n").Text() != strconv.Itoa(n-1) || row.Find("value").Text() != strconv.Itoa(n) {
					return fmt.Errorf("out of order: %v", row.Members)
				}
				return nil
			})
			if err != nil || n != rows {
				t.Errorf("format %d to %d: %d rows, %v", from, to, n, err)
			}
		}
	}
}

func TestLinesLoseNothing(t *testing.T) {
	in := "\ufeff" + `{"n": 1, "id": 9007199254740993, "x": {"b": 1.0, "a": [null]}}` + "\r\n\n" +
		`{"n":2,"Value":0,"input_value":1,"error":null}` + "\n" + `{"n":` + "\n[1]\n{\"s\":\"\xe9\"}\n{}"
	same(t, extended(t, in, JSONLines), `{"n":1,"id":9007199254740993,"x":{"b": 1.0, "a": [null]},"value":2}
{"n":2,"input_input_Value":0,"input_value":1,"input_error":null,"value":3}
{"input_line":"{\"n\":","value":null,"error":"line 4: not valid JSON: unexpected end of JSON input"}
{"input_line":"[1]","value":null,"error":"line 5: not a JSON object"}
{"input_line":"{\"s\":\"\\xe9\"}","value":null,"error":"line 6: not UTF-8 text: `+text.EncodingHint().String()+`"}
{"value":null,"error":"line 7: no n"}
`)
}

func TestLinesBecomeCSV(t *testing.T) {
	in := `{"n":1,"text":"=1+1"}` + "\n" + `{"late":[1, 2],"n":-3,"text":null}`
	same(t, extended(t, in, CSV), "n,text,late,value,error\n1,'=1+1,,2,\n-3,,\"[1, 2]\",-2,\n")
}

func TestCSVLosesNothing(t *testing.T) {
	in := "Title\n;n;a;a;value\n0;007;x;y;z\n1;2;x;y;z;more\n"
	const tooMany = `line 4: more cells than the header (6, not 5): put quotation marks around a cell that has ";" in it`
	same(t, extended(t, in, CSV), ",n,a,a,input_value,value,error\n0,007,x,y,z,8,\n1,2,x,y,z;more,,\""+strings.ReplaceAll(tooMany, `"`, `""`)+"\"\n")
	first, _, _ := strings.Cut(asLines(t, extended(t, in, Parquet)), "\n")
	same(t, first, `{"":"0","n":"007","a":"x","a_2":"y","input_value":"z","value":8,"error":null}`)
	same(t, extended(t, "n,a\n", CSV), "n,a,value,error\n")
}

func TestOpenRefusals(t *testing.T) {
	for content, want := range map[string]string{
		"{\n \"a\": [{}]\n}": "neither a list of rows",
		"ARROW1\x00\x00":     "an Arrow file",
		"m,o\n1,2\n":         `no column called "n"`,
		"n,N\n1,2\n":         `two columns are called "n"`,
		"\x1f\x8b\x08":       "compressed",
		"PAR1\x15\x00":       "damaged or cut short",
	} {
		if _, err := openContent(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestLinesAreAnsweredAsTheyArrive(t *testing.T) {
	stdin, ask := io.Pipe()
	replies, stdout := io.Pipe()
	defer ask.Close()
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		r, err := Open(ctx, []string{"-"}, Options{Stdin: stdin})
		if err == nil {
			err = extend(ctx, r, bufio.NewWriter(stdout), JSONLines)
		}
		ended <- err
	}()
	lines := bufio.NewReader(replies)
	io.WriteString(ask, `{"n":`)
	for n := range 50 {
		// The start of the next row must not hold this one back.
		fmt.Fprintf(ask, "%d}\n\n{\"n\":", n)
		got, _ := lines.ReadString('\n')
		same(t, got, fmt.Sprintf("{\"n\":%d,\"value\":%d}\n", n, n+1))
	}
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v while blocked, want context.Canceled", err)
	}
}

func TestWriterTypes(t *testing.T) {
	const typed = `{"n":0,"list":[1,2],"text":"a\"b","x":0.0}` + "\n" + `{"n":-1,"list":[],"text":null,"x":0.37}` + "\n"
	for format, want := range map[Format]string{
		JSONLines: typed,
		Parquet:   typed,
		CSV:       `{"n":"0","list":"[1,2]","text":"a\"b","x":"0.0"}` + "\n" + `{"n":"-1","list":"[]","text":"","x":"0.37"}` + "\n",
	} {
		var out bytes.Buffer
		w := NewWriter(&out, format, []Column{{Name: "n", Like: "0"}, {Name: "list", Like: "[0]"}, {Name: "text", Like: `""`}, {Name: "x", Like: "0.0"}})
		put(w.Cells, "0", "[1,2]", `"a\"b"`, "0.0")
		w.EndRow()
		put(w.Cells, "-1", "[]", "null", "0.37")
		w.EndRow()
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		same(t, asLines(t, out.String()), want)
	}
}
