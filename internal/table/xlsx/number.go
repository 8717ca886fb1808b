package xlsx

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"
)

// A numberFormat is the part of a cell's format that changes what a number means: the number may be a time, or a code
// such as a postcode. Other numbers are read without their rounding, separators and units, so that no digit is lost.
//
// A format has up to four sections, with semicolons between them (ECMA-376, part 1, 18.8.31).
type numberFormat []section

type section struct {
	comparison string // "<=" for the condition [<=99999], and empty if there is no condition
	limit      float64

	isTime   bool   // it shows a date, a time of day, or both
	isScaled bool   // it shows a percentage, an exponent, a fraction or a length of time
	template string // its literal text, with a digitPlace for each 0, # or ? before the decimal point
	places   string // those characters, of which only 0 shows a zero where the number has no digit
	decimals int    // the number of zeros after the decimal point
}

// digitPlace is a character that XML, and so a format, cannot hold.
const digitPlace = "\x00"

// builtInFormat returns one of the formats that a file uses without spelling them out. None of them pads with zeros.
func builtInFormat(id int) numberFormat {
	isTime := 14 <= id && id <= 22 || id == 45 || id == 47
	isEastAsianTime := 27 <= id && id <= 36 || 50 <= id && id <= 58
	return numberFormat{{isTime: isTime || isEastAsianTime}}
}

// formatToken matches quoted text, anything in brackets, an escape with its character, or any one character.
var formatToken = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)"[^"]*"|\[[^]]*]|[\\_*].|.`) })

func customFormat(code string) numberFormat {
	const longest = 255                                                                                 // spreadsheets allow no more, and a longer template would be repeated in every cell
	if utf8.RuneCountInString(code) > longest || strings.HasPrefix(strings.ToLower(code), "standard") { // German for General
		return nil
	}
	format, afterPoint := numberFormat{{}}, false
	for _, token := range formatToken().FindAllString(code, -1) {
		switch s, lower := &format[len(format)-1], strings.ToLower(token); {
		case token == ";":
			format, afterPoint = append(format, section{}), false
		case token == ".":
			afterPoint = true
		case strings.Contains("0#?", token) && afterPoint:
			s.decimals += strings.Count(token, "0")
		case strings.Contains("0#?", token):
			s.template, s.places = s.template+digitPlace, s.places+token
		case strings.Contains("ymdhs", lower):
			s.isTime = true
		case strings.Contains("%e/", lower):
			s.isScaled = true
		case token[0] == '[' && strings.Trim(lower, "[hms]") == "": // a length of time, as in [h]:mm
			return nil
		case strings.HasPrefix(token, "[<"), strings.HasPrefix(token, "[>"), strings.HasPrefix(token, "[="):
			condition := strings.Trim(token, "[]")
			limit := strings.TrimLeft(condition, "<=>")
			s.comparison = strings.TrimSuffix(condition, limit)
			s.limit, _ = strconv.ParseFloat(limit, 64)
		case token[0] == '"':
			s.template += strings.Trim(token, `"`)
		case !strings.Contains("[_*,", token[:1]): // these begin a colour or locale, two kinds of spacing, and thousands
			s.template += strings.TrimPrefix(token, `\`)
		}
	}
	return format
}

// sectionFor returns the first section that has no condition, or has one that x meets. A negative number therefore
// does not get the second section of a plain format, which may show its sign only as a colour.
func (f numberFormat) sectionFor(x float64) section {
	for _, s := range f {
		if order := "<=>"[1+cmp.Compare(x, s.limit)]; s.comparison == "" || strings.IndexByte(s.comparison, order) >= 0 {
			return s
		}
	}
	return section{}
}

// show returns the text of a stored number.
func (f numberFormat) show(stored string, from1904 bool) string {
	const lastDay = 2958465 // of the year 9999
	const maxDigits = 15    // a spreadsheet shows no more, so that 0.1 + 0.2 is 0.3
	x, err := strconv.ParseFloat(stored, 64)
	s, text := f.sectionFor(x), stored
	switch {
	case err != nil:
		return stored
	case s.isTime && 0 <= x && x <= lastDay:
		return showTime(x, from1904)
	case x == math.Trunc(x) && math.Abs(x) < 1<<53:
		text = strconv.FormatInt(int64(x), 10)
	case strings.Trim(stored, "-0123456789") != "": // a long id keeps all its digits
		text = strconv.FormatFloat(x, 'G', maxDigits, 64)
	}
	pads := strings.Contains(s.places[:max(len(s.places)-1, 0)], "0") // a zero in the units' place does not count
	if !pads || s.isTime || s.isScaled || strings.Trim(text, "-.0123456789") != "" {
		return text
	}
	return s.pad(text)
}

// pad puts a number into the template, from its last digit to its first. It adds zeros, but never rounds.
func (s section) pad(number string) string {
	unsigned := strings.TrimPrefix(number, "-")
	digits, fraction, _ := strings.Cut(unsigned, ".")
	if fraction += strings.Repeat("0", max(s.decimals-len(fraction), 0)); fraction != "" {
		fraction = "." + fraction
	}
	literals := strings.Split(s.template, digitPlace)
	shown := fraction + literals[len(literals)-1]
	for place := len(s.places) - 1; place >= 0; place-- {
		taken := digits // the first place takes all the digits that are left, and any other takes one
		if place > 0 && digits != "" {
			taken = digits[len(digits)-1:]
		}
		if digits = strings.TrimSuffix(digits, taken); taken == "" && s.places[place] == '0' {
			taken = "0"
		}
		shown = literals[place] + taken + shown
	}
	return strings.TrimSuffix(number, unsigned) + strings.TrimSpace(shown)
}

// showTime writes a count of days in ISO 8601.
func showTime(days float64, from1904 bool) string {
	const secondsPerDay = 24 * 60 * 60
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	} else if days < 60 { // Excel counts a 29 February 1900
		epoch = epoch.AddDate(0, 0, 1)
	}
	seconds := int64(math.Round(days * secondsPerDay))
	switch t := time.Unix(epoch.Unix()+seconds, 0).UTC(); {
	case seconds < secondsPerDay:
		return t.Format(time.TimeOnly)
	case seconds%secondsPerDay == 0:
		return t.Format(time.DateOnly)
	default:
		return t.Format(time.DateTime)
	}
}
