package xlsx

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
)

type cell struct {
	Name    string    `xml:"r,attr"`
	Type    string    `xml:"t,attr"`
	Style   uint      `xml:"s,attr"`
	Value   *string   `xml:"v"`
	Inline  *richText `xml:"is"`
	Formula *struct{} `xml:"f"`
}

// A richText is plain, or comes in runs that each have a style.
type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

func (t richText) String() string { return unescape(t.Plain + strings.Join(t.Runs, "")) }

var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(_x[[:xdigit:]]{4}_)+`) })

// unescape reads escapes such as _x000D_. Each stands for a unit of UTF-16, so a character such as 𠮷 takes two.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapes().ReplaceAllStringFunc(text, func(run string) string {
		var units []uint16
		for escape := range slices.Chunk([]byte(run), len("_x000D_")) {
			unit, _ := strconv.ParseUint(string(escape[2:6]), 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

// lacksResult reports whether c has a formula that was never calculated. Programs that write workbooks cannot
// calculate. openpyxl leaves the result empty, and XlsxWriter saves 0 unless it is given a result. Both mark the
// workbook as not calculated, which is all that tells such a 0 from a real one.
func (w *workbook) lacksResult(c cell) bool {
	switch {
	case c.Formula == nil || c.Inline != nil:
		return false
	case c.Value == nil:
		return true
	case c.Type == "str": // empty text is a usual result
		return *c.Value == "" && w.isUncalculated()
	}
	value := strings.TrimSpace(*c.Value)
	return value == "" || value == "0" && (c.Type == "" || c.Type == "n") && w.isUncalculated()
}

// show returns the text of a cell.
func (w *workbook) show(c cell) (string, error) {
	if c.Inline != nil {
		return c.Inline.String(), nil
	} else if c.Value == nil {
		return "", nil
	}
	switch value := strings.TrimSpace(*c.Value); {
	case c.Type == "str":
		return unescape(*c.Value), nil
	case value == "":
		return "", nil
	case c.Type == "s":
		i, err := strconv.Atoi(value)
		if err != nil || i < 0 || i >= len(w.texts) {
			return "", errors.New("a cell refers to text that is not there")
		}
		return w.texts[i], nil
	case c.Type == "b" && (value == "0" || value == "false"):
		return "FALSE", nil
	case c.Type == "b":
		return "TRUE", nil
	case c.Type != "" && c.Type != "n": // an error, or a date in ISO 8601
		return value, nil
	case c.Style < uint(len(w.formats)):
		return w.formats[c.Style].show(value, w.Properties.From1904), nil
	default:
		return numberFormat{}.show(value, false), nil
	}
}
