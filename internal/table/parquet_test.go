package table

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/reckon/reckon"
)

type chatMessage struct {
	Role  string  `parquet:"role"`
	Parts []int32 `parquet:"parts,list"`
}

// A record is written and read by parquet-go's own reflection, which shares
// nothing with the code under test.
type record struct {
	N        int64            `parquet:"n"`
	Zero     *int64           `parquet:"zero,optional"`
	ID       uint64           `parquet:"id"`
	Messages []chatMessage    `parquet:"messages,list"`
	Bare     []string         `parquet:"bare,dict"`
	Scores   map[int32]string `parquet:"scores"`
	When     time.Time        `parquet:"when,timestamp(microsecond)"`
	Day      int32            `parquet:"day,date"`
	Price    int64            `parquet:"price,decimal(2:18)"`
	Ratio    float32          `parquet:"ratio,zstd"`
	Blob     []byte           `parquet:"blob"`
}

func sampleParquet(t *testing.T) ([]record, string) {
	records := []record{
		{1, new(int64), 1<<64 - 1, []chatMessage{{"user", []int32{1, 2}}, {"bot", []int32{}}}, []string{"a", "b"}, map[int32]string{7: "x"},
			time.UnixMicro(1500000).UTC(), 1, -5, 0.1, []byte{0xff}},
		{2, nil, 0, []chatMessage{}, []string{}, map[int32]string{}, time.UnixMicro(0).UTC(), 0, 1200, 2, []byte("text")},
	}
	var file bytes.Buffer
	if err := parquet.Write(&file, records, parquet.MaxRowsPerRowGroup(1)); err != nil {
		t.Fatal(err)
	}
	return records, file.String()
}

func TestParquetBecomesJSON(t *testing.T) {
	_, file := sampleParquet(t)
	same(t, asLines(t, file),
		`{"n":1,"zero":0,"id":18446744073709551615,"messages":[{"role":"user","parts":[1,2]},{"role":"bot","parts":[]}],"bare":["a","b"],`+
			`"scores":{"7":"x"},"when":"1970-01-01T00:00:01.5Z","day":"1970-01-02","price":-0.05,"ratio":0.1,"blob":"/w=="}`+"\n"+
			`{"n":2,"zero":null,"id":0,"messages":[],"bare":[],`+
			`"scores":{},"when":"1970-01-01T00:00:00Z","day":"1970-01-01","price":12.00,"ratio":2.0,"blob":"text"}`+"\n")
}

// PyArrow wrote the file from four tables, of which the first and third have no rows.
func TestEmptyRowGroupsAreSkipped(t *testing.T) {
	same(t, asLines(t, testFile(t, "empty_groups.parquet")), `{"n":1}`+"\n"+`{"n":2}`+"\n")
}

func TestParquetIsCopiedUnchanged(t *testing.T) {
	want, file := sampleParquet(t)
	copied := extended(t, extended(t, file, Parquet), Parquet)
	got, err := parquet.Read[record](strings.NewReader(copied), int64(len(copied)))
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	schema := func(content string) string {
		opened, err := parquet.OpenFile(strings.NewReader(content), int64(len(content)))
		if err != nil {
			t.Fatal(err)
		}
		_, fields, _ := strings.Cut(opened.Schema().String(), "\n")
		return strings.Join(strings.Fields(strings.TrimSuffix(fields, "}")), " ")
	}
	same(t, schema(copied), schema(file)+" optional int64 input_value (INT(64,true)); optional binary input_error (STRING);"+
		" optional int64 value (INT(64,true)); optional binary error (STRING);")
}

func TestJSONFindsItsTypeInParquet(t *testing.T) {
	for _, c := range []struct{ first, second, want string }{
		{"0", "-9223372036854775808", "INT(64,true)"},
		{"0", "18446744073709551615", "INT(64,false)"},
		{"-1", "18446744073709551615", "JSON"},
		{"0.5", "9007199254740993", "JSON"},
		{"0.5", "1e+300", "DOUBLE"},
		{"0.5", "1e999", "JSON"},
		{"null", "false", "BOOLEAN"},
		{`""`, "null", "STRING"},
		{`"1"`, "1", "JSON"},
		{"{}", "null", "JSON"},
		{"[]", `[[],null,[{"b":null,"a":[0]}]]`, "LIST"},
	} {
		row := `{"n":1,"x":%s,"value":2,"error":null}` + "\n"
		file := extended(t, fmt.Sprintf(`{"n":1,"x":%s}`+"\n"+`{"n":1,"x":%s}`, c.first, c.second), Parquet)
		same(t, asLines(t, file), fmt.Sprintf(row+row, c.first, c.second))
		opened, _ := parquet.OpenFile(strings.NewReader(file), int64(len(file)))
		same(t, opened.Root().Column("x").Type().String(), c.want)
	}
}

// randomJSON returns a value whose type depends only on plan, with nulls and
// empty lists anywhere.
func randomJSON(random *rand.Rand, plan uint64, depth int) string {
	switch {
	case random.IntN(5) == 0:
		return "null"
	case depth == 0 || plan%4 == 0:
		return fmt.Sprint(random.IntN(3))
	case plan%4 == 1:
		return `{"z":` + randomJSON(random, plan>>2, depth-1) + `,"a":` + randomJSON(random, plan>>12, depth-1) + "}"
	}
	var elements []string
	for range random.IntN(4) {
		elements = append(elements, randomJSON(random, plan>>2, depth-1))
	}
	return "[" + strings.Join(elements, ",") + "]"
}

func TestNestedJSONSurvivesParquet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		var in, want string
		plan := random.Uint64()
		for range 10 {
			row := `{"n":1,"x":` + randomJSON(random, plan, 4)
			in, want = in+row+"}\n", want+row+`,"value":2,"error":null}`+"\n"
		}
		same(t, asLines(t, extended(t, in, Parquet)), want)
	}
}

func TestADictionaryStaysOneColumn(t *testing.T) {
	var in, want string
	for i := range 201 {
		row := fmt.Sprintf(`{"n":1,"x":{"key %d":1}`, i)
		in, want = in+row+"}\n", want+row+`,"value":2,"error":null}`+"\n"
	}
	same(t, asLines(t, extended(t, in, Parquet)), want)
}

func TestDamagedParquetIsAnError(t *testing.T) {
	_, file := sampleParquet(t)
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 300 {
		content := []byte(file)
		content[4+random.IntN(len(content)-8)] ^= 1 << random.IntN(8)
		r, err := openContent(t, string(content))
		if err == nil {
			err = extend(t.Context(), r, io.Discard, []Format{CSV, Parquet}[i%2])
		}
		if err != nil {
			refused++
			if _, ok := errors.AsType[*reckon.InputError](err); !ok {
				t.Errorf("got %v", err)
			}
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}

func TestDamagedLZ4IsAnError(t *testing.T) {
	type row struct {
		N    int64  `parquet:"n"`
		Text string `parquet:"text,optional"`
	}
	for version := 1; version <= 2; version++ {
		var file bytes.Buffer
		text := strings.Repeat("again and ", 20)
		if err := parquet.Write(&file, []row{{1, text}}, parquet.Compression(&parquet.Lz4Raw), parquet.DataPageVersion(version)); err != nil {
			t.Fatal(err)
		}
		same(t, asLines(t, file.String()), `{"n":1,"text":"`+text+`"}`+"\n")

		// Most writers leave out the checksum, so it is mended along with the damage.
		content := file.Bytes()
		opened, _ := parquet.OpenFile(bytes.NewReader(content), int64(len(content)))
		chunk := opened.Metadata().RowGroups[0].Columns[1].MetaData
		page := content[chunk.DataPageOffset:][:chunk.TotalCompressedSize]
		var header format.PageHeader
		if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(bytes.NewReader(page))).Decode(&header); err != nil {
			t.Fatal(err)
		}
		block := page[len(page)-int(header.CompressedPageSize):]
		copy(block[header.DataPageHeaderV2.V.DefinitionLevelsByteLength:], "\x0f\xff\xff") // a match before the start
		header.CRC = int32(crc32.ChecksumIEEE(block))
		mended, _ := thrift.Marshal(new(thrift.CompactProtocol), &header)
		if copy(page, mended); len(mended)+len(block) != len(page) {
			t.Fatal("the header changed its length")
		}
		r, err := openContent(t, string(content))
		if err == nil {
			err = extend(t.Context(), r, io.Discard, JSONLines)
		}
		if err == nil || !strings.Contains(err.Error(), "damaged or cut short") {
			t.Errorf("page version %d: got %v", version, err)
		}
	}
}

func TestLongTextIsNotRepeatedInPageHeaders(t *testing.T) {
	text := strings.Repeat("a", 1<<20)
	if file := extended(t, `{"n":1,"x":"`+text+`"}`, Parquet); len(file) > 3*len(text) {
		t.Errorf("%d bytes of text made a file of %d", len(text), len(file))
	}
}

// DuckDB wrote the file, with pages of version 2.
func TestDeltasWiderThanTheirIntegers(t *testing.T) {
	var want string
	for n := range int64(40) {
		id, list := n*2654435761%(1<<32), "null"
		if n%5 > 0 {
			list = fmt.Sprintf("[%d]", id-1<<31)
		}
		want += fmt.Sprintf(`{"n":%d,"id":%d,"list":%s}`+"\n", n, id, list)
	}
	same(t, asLines(t, testFile(t, "wide_deltas.parquet")), want)
}

// pandas wrote the file: a nullable integer called value, a time zone, and a column of nulls.
func TestACopyKeepsWhatPandasKnows(t *testing.T) {
	copied := extended(t, extended(t, testFile(t, "pandas.parquet"), Parquet), Parquet)
	first, _, _ := strings.Cut(asLines(t, copied), "\n")
	same(t, first, `{"n":1,"input_value":4611686018427387905,"when":"2019-12-31T15:00:00Z","nothing":null,`+
		`"input_input_value":2,"input_error":null,"value":2,"error":null}`)
	opened, _ := parquet.OpenFile(strings.NewReader(copied), int64(len(copied)))
	if described, _ := opened.Lookup("pandas"); !strings.Contains(described, `"name":"input_value","numpy_type":"Int64"`) {
		t.Errorf("pandas is told %s", described)
	}
	// The second copy has a schema only if that of the first could be read, and had all its fields.
	encoded, _ := opened.Lookup("ARROW:schema")
	if schema, _ := base64.StdEncoding.DecodeString(encoded); !bytes.Contains(schema, []byte("Asia/Tokyo")) || !bytes.Contains(schema, []byte("input_input_value")) {
		t.Errorf("Arrow is told %q", schema)
	}
	if nulls := opened.Metadata().RowGroups[0].Columns[3].MetaData; nulls.Type != format.Int32 {
		t.Errorf("the nulls are stored as %v", nulls.Type)
	}
}

func TestPandasIsToldOfLongIntegers(t *testing.T) {
	file := extended(t, `{"n":1,"id":9007199254740993}`+"\n"+`{"n":2}`, Parquet)
	opened, _ := parquet.OpenFile(strings.NewReader(file), int64(len(file)))
	described, _ := opened.Lookup("pandas")
	same(t, described, `{"index_columns":[],"column_indexes":[],"columns":[{"name":"id","field_name":"id","pandas_type":"int64","numpy_type":"Int64","metadata":null}]}`)
}

func TestAKeyOfTheMetadataNeedsNoValue(t *testing.T) {
	var file bytes.Buffer
	parquet.Write(&file, []struct{ N int64 }{{7}}, parquet.KeyValueMetadata("key", "gone"))
	content := bytes.Replace(file.Bytes(), []byte("key\x18\x04gone"), []byte("key"), 1)
	length := content[len(content)-8:]
	binary.LittleEndian.PutUint32(length, binary.LittleEndian.Uint32(length)-6)
	same(t, asLines(t, string(content)), `{"N":7}`+"\n")
}

func TestAPageOfNullsNeedsNoBytes(t *testing.T) {
	var file bytes.Buffer
	parquet.Write(&file, []struct{ N *int64 }{{}}, parquet.DataPageVersion(2))
	content := file.Bytes()
	opened, _ := parquet.OpenFile(bytes.NewReader(content), int64(len(content)))
	about := opened.Metadata()
	var header format.PageHeader
	chunk := &about.RowGroups[0].Columns[0].MetaData
	page := content[chunk.DataPageOffset:][:chunk.TotalCompressedSize]
	thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(bytes.NewReader(page))).Decode(&header)

	// Other writers call such a page compressed.
	chunk.Codec = format.Snappy
	header.DataPageHeaderV2.V.IsCompressed.Set(true)
	changed, _ := thrift.Marshal(new(thrift.CompactProtocol), &header)
	copy(page, changed)
	footer, _ := thrift.Marshal(new(thrift.CompactProtocol), about)
	same(t, asLines(t, string(binary.LittleEndian.AppendUint32(append(content, footer...), uint32(len(footer))))+"PAR1"), `{"N":null}`+"\n")
}

// withValues returns a file as Parquet, with a column "value" that has the JSON that value gives for each row's n.
func withValues(t *testing.T, content string, column Column, value func(n string) string) (string, error) {
	r, err := openContent(t, content)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err = Extend(t.Context(), r, &out, Parquet, Extension[bool]{
		Columns: []Column{column},
		Tally:   func(bool, *RowError) {},
		Answer: func(_ context.Context, row *Row, cells *Cells) (bool, error) {
			put(cells, value(row.Find("n").Text()))
			return true, nil
		},
	})
	return out.String(), err
}

func TestOneFractionMakesAColumnText(t *testing.T) {
	rows := 1<<16 + 100 // more than a row group
	if testing.Short() {
		rows = 5000
	}
	var numbers, lines strings.Builder
	for n := range rows {
		fmt.Fprintln(&numbers, n)
		fmt.Fprintf(&lines, `{"n":%d,"list":[%[1]d,1]}`+"\n", n)
	}
	for _, c := range []struct {
		in       string
		fraction int // its row
	}{
		{"n\n" + numbers.String(), 0}, {"n\n" + numbers.String(), -1}, {lines.String(), 77}, {extended(t, lines.String(), Parquet), rows - 1},
	} {
		value := func(n string) string {
			return cmp.Or(map[string]string{"3": "null", fmt.Sprint(c.fraction): `"7/2"`}[n], n)
		}
		out, err := withValues(t, c.in, Column{Name: "value", Like: "0", OrText: true}, value)
		if err != nil {
			t.Fatal(err)
		}
		n := 0
		for line := range strings.Lines(asLines(t, out)) {
			row, want := Value(line), Value(value(fmt.Sprint(n)))
			if c.fraction >= 0 && want != "null" {
				want = `"` + Value(want.Text()) + `"`
			}
			if list := row.Part("list"); row.Part("value") != want || list != "" && list != Value(fmt.Sprintf("[%d,1]", n)) {
				t.Fatalf("fraction in row %d: row %d is %s, want the value %s", c.fraction, n, line, want)
			}
			n++
		}
		if n != rows {
			t.Errorf("fraction in row %d: %d rows, want %d", c.fraction, n, rows)
		}
	}
}

func TestAValueThatDoesNotFitIsAnError(t *testing.T) {
	for like, values := range map[string][]string{
		"0":       {`"7/2"`, "0.5", "9223372036854775808"},
		"0.0":     {`"x"`},
		"true":    {"1"},
		"[0]":     {"1", `["7/2"]`},
		`{"a":0}`: {"[]", `{"b":0}`},
	} {
		for _, value := range values {
			for _, in := range []string{"n\n1\n", `{"n":1}`} {
				_, err := withValues(t, in, Column{Name: "value", Like: like}, func(string) string { return value })
				if err == nil || !strings.Contains(err.Error(), "does not fit its column") {
					t.Errorf("%s in a column like %s: got %v", value, like, err)
				}
			}
		}
	}
}
