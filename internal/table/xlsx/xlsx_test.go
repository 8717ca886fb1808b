package xlsx

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// parts returns those of a workbook that has these texts and this sheet.
func parts(texts, sheet string) map[string]string {
	return map[string]string{
		"_rels/.rels":           `<R><Relationship Type="a/officeDocument" Target="/x/book.xml"/></R>`,
		"x/book.xml":            `<workbook><sheets><sheet name="S" r:id="1"/></sheets></workbook>`,
		"x/_rels/book.xml.rels": `<R><Relationship Id="1" Type="a/worksheet" Target="../S.xml"/><Relationship Type="a/sharedStrings" Target="t.xml"/></R>`,
		"x/t.xml":               "<sst>" + texts + "</sst>",
		"S.xml":                 "<worksheet>" + sheet + "</worksheet>",
	}
}

// read shows the rows of a workbook. A row that continues the one above has a plus sign.
func read(parts map[string]string) (shown string) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		part, _ := archive.Create(name)
		io.WriteString(part, content)
	}
	archive.Close()
	s, err := Open(file.Bytes(), "")
	for err == nil {
		record, readErr := s.Next()
		if err = readErr; record.Continues {
			shown += "+"
		}
		if err == nil {
			shown += fmt.Sprintf("%d%q ", record.Line, record.Cells)
		}
	}
	return shown + err.Error()
}

func TestAWorkbookSavedAnotherWayReadsTheSame(t *testing.T) {
	inUTF16 := func(order unicode.Endianness) func(name, xml string) (string, string) {
		return func(name, xml string) (string, string) {
			xml, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + xml)
			return name, xml
		}
	}
	tag := regexp.MustCompile(`<[^>]*>`)
	for way, change := range map[string]func(name, xml string) (string, string){
		"as it is":    func(name, xml string) (string, string) { return name, xml },
		"capitals":    func(name, xml string) (string, string) { return strings.ToUpper(name), xml },
		"lower case":  func(name, xml string) (string, string) { return strings.ToLower(name), xml },
		"backslashes": func(name, xml string) (string, string) { return strings.ReplaceAll(name, "/", `\`), xml },
		"marked":      func(name, xml string) (string, string) { return name, "\ufeff" + xml },
		"UTF-16LE":    inUTF16(unicode.LittleEndian),
		"UTF-16BE":    inUTF16(unicode.BigEndian),
		"line breaks": func(name, xml string) (string, string) {
			return name, tag.ReplaceAllStringFunc(xml, strings.NewReplacer(" ", "\r\n\t", "/>", "\n/>", "<v>", "<v>\n", ">", "\n>").Replace)
		},
	} {
		changed := map[string]string{}
		for name, xml := range parts(`<si><t>𠮷 mergeCells</t></si>`, `<row><c t="s"><v>0</v></c><c><v>1.0</v></c></row>`+
			`<row><c r="B2"><v>2</v></c></row><mergeCells count="1"><mergeCell ref="A1:A2"/></mergeCells>`) {
			name, xml = change(name, xml)
			changed[name] = xml
		}
		if got, want := read(changed), `1["𠮷 mergeCells" "1"] +2["𠮷 mergeCells" "2"] EOF`; got != want {
			t.Errorf("%s: got %s, want %s", way, got, want)
		}
	}
}

func TestAFormulaNeedsItsResult(t *testing.T) {
	const refused = "the cell AB1 has a formula whose result was never saved"
	for _, c := range []struct{ cell, calculated, uncalculated string }{
		{`><f/><v>24</v>`, "24", "24"},
		{`><f/><v>0</v>`, "0", refused},
		{`t="n"><f/><v>0</v>`, "0", refused},
		{`><v>0</v>`, "0", "0"},
		{`t="b"><f/><v>0</v>`, "FALSE", "FALSE"},
		{`t="str"><f/><v/>`, "", refused},
		{`t="str"><f/>`, refused, refused},
		{`><f/><v/>`, refused, refused},
		{`><f/>`, refused, refused},
	} {
		for calculation, want := range map[string]string{
			`calcId="1"`: c.calculated, `fullCalcOnLoad="1"`: c.uncalculated, `calcOnSave="false"`: c.uncalculated,
		} {
			book := parts("", `<row><c r="AA1"/><c `+c.cell+`</c><c><v>7</v></c></row>`)
			book["x/book.xml"] = strings.Replace(book["x/book.xml"], "</sheets>", "</sheets><calcPr "+calculation+"/>", 1)
			if want != refused {
				want = fmt.Sprintf(`%q "7"] EOF`, want)
			}
			if got := read(book); !strings.HasSuffix(got, want) {
				t.Errorf("%s with %s: got %s, want %s", c.cell, calculation, got, want)
			}
		}
	}
}

func TestSheets(t *testing.T) {
	const one, broken = `<c><v>1</v></c>`, "this workbook is damaged or cut short: "
	for _, c := range []struct{ texts, sheet, want string }{
		{`<si><t>山田</t><rPh><t>ヤマダ</t></rPh></si>`, `<row><c t="s"><v>0</v></c></row>`, `1["山田"] EOF`},
		{"", `<x:row><x:c t="inlineStr"><is><r><t>a_x000D_</t></r><r><t>_x005F_x0041_ _x</t></r></is></x:c></x:row>`, `1["a\r_x0041_ _x"] EOF`},
		{`<si><t>_xD83D__xde00__x0041_ _xD83D_ _x12G4_</t></si>`, `<row><c t="s"><v>0</v></c></row>`, `1["😀A � _x12G4_"] EOF`},
		{"", `<row r="3"><c r="B3"/>` + one + `</row><row/><row>` + one + one + `</row>`, `3["" "" "1"] 5["1" "1"] EOF`},
		{"", `<row><c t="e"><f>1/0</f><v>#DIV/0!</v></c></row>`, `1["#DIV/0!"] EOF`},
		{"", `<row>` + one + `</row><row><c r="B2"><v>2</v></c></row><row><c r="B3"><v>3</v></c></row><x:mergeCells><x:mergeCell ref="A1:A2"></x:mergeCell></x:mergeCells>`, `1["1"] +2["1" "2"] 3["" "3"] EOF`},
		{"", `<row>` + one + `</row><row><c r="B2"><v>2</v></c></row><mergeCells><mergeCell ref="A1:A9"/></mergeCells>`, `1["1"] 2["1" "2"] EOF`},
		{"", `<row><c t="s"><v>-1</v></c></row>`, broken + "a cell refers to text that is not there"},
		{"", `<row><c r="7"/></row>`, broken + "a cell has no place"},
		{"", `<row>` + one + `</row><row>`, `1["1"] ` + broken + "XML syntax error on line 1: element <row> closed by </worksheet>"},
	} {
		if got := read(parts(c.texts, c.sheet)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.sheet, got, c.want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for _, c := range []struct {
		stored, format string
		from1904       bool
		want           string
	}{
		{"24.000000000000004", "General", false, "24"},
		{"1E+15", "General", false, "1000000000000000"},
		{"18446744073709551615", "0", false, "18446744073709551615"},
		{"1250", `#,##0 "days";[Red]\-0\ \d`, false, "1250"},
		{"0.125", "0%", false, "0.125"},
		{"1.5", "[h]:mm", false, "1.5"},
		{"59", "[$-409]d-mmm", false, "1900-02-28"},
		{"61", "yyyy", false, "1900-03-01"},
		{"1.9999999", "yyyy", true, "1904-01-03"},
		{"501", "00000", false, "00501"},
		{"1234567", "00000;@", false, "1234567"},
		{"5010042", `00000\-0000`, false, "00501-0042"},
		{"501", `[<=99999]00000;00000\-0000`, false, "00501"},
		{"5010042", `[<=99999]00000;00000\-0000`, false, "00501-0042"},
		{"10001", `[$-411]\〒000-0000`, false, "〒001-0001"},
		{"612345678", `0#" "##" "##" "##" "##`, false, "06 12 34 56 78"},
		{"42", `[Blue]"days-"0000_ `, false, "days-0042"},
		{"-7", `000;[Red]000`, false, "-007"},
		{"5.5", "00.00", false, "05.50"},
		{"5.125", "00.0", false, "05.125"},
		{"0.05", "00%", false, "0.05"},
		{"1200", "00E+00", false, "1200"},
		{"5551234", `###\-####`, false, "5551234"},
		{"24", "#,##0.00", false, "24"},
		{"-1", "yyyy", false, "-1"},
	} {
		if got := customFormat(c.format).show(c.stored, c.from1904); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
