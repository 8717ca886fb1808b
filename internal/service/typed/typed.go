// Package typed reads numbers as people type them. They are always decimal, and
// may be in the full-width forms of a Chinese or Japanese keyboard.
package typed

import (
	"errors"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/message"
)

// A Subject is the input that is being read, as an error refers to it.
type Subject struct {
	Field string
	Name  message.Message
}

// Option returns the subject for an option's value.
func Option(name string) Subject {
	return Subject{strings.ReplaceAll(name, "-", "_"), message.Option(name)}
}

// Target returns the subject for the target of a puzzle.
func Target() Subject { return Subject{"target", message.New("target")} }

// TileOf returns the subject for one tile of a field.
func TileOf(field string) Subject { return Subject{field, message.New("tile")} }

// Plain returns text in ASCII digits and signs, without spaces round it.
func Plain(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = strings.ReplaceAll(width.Fold.String(text), "−", "-")
	}
	return strings.TrimSpace(text)
}

// Whole reads a whole number, whose digits may be grouped as in 1_000.
func Whole(of Subject, text string) (int64, error) {
	plain := Plain(text)
	if strings.Contains(plain, "_") && regexp.MustCompile(`^[-+]?\d+(_\d+)+$`).MatchString(plain) {
		plain = strings.ReplaceAll(plain, "_", "")
	}
	n, err := strconv.ParseInt(plain, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, tooLarge(of, text)
	case err != nil:
		return 0, notWhole(of, text)
	}
	return n, nil
}

// Int reads a whole number that fits an int on every platform.
func Int(of Subject, text string) (int, error) {
	n, err := Whole(of, text)
	if int64(int32(n)) != n {
		return 0, tooLarge(of, text)
	}
	return int(n), err
}

// Big reads a whole number of any length.
func Big(of Subject, text string) (*big.Int, error) {
	n, ok := new(big.Int).SetString(Plain(text), 10)
	if !ok {
		return nil, notWhole(of, text)
	}
	return n, nil
}

// Size reads a whole number that may also be written 2.5e6, 10^6, 10⁶ or 1M.
func Size(of Subject, text string) (int64, error) {
	plain := strings.NewReplacer("E", "e", "**", "^").Replace(lowerPower(Plain(text)))
	for suffix, power := range map[string]string{"k": "e3", "K": "e3", "M": "e6", "G": "e9"} {
		if digits, found := strings.CutSuffix(plain, suffix); found {
			plain = digits + power
		}
	}
	at := strings.IndexAny(plain, "e^")
	if at < 0 {
		return Whole(of, text)
	}
	const maxMantissa = 64 // characters; and past this exponent no size fits
	mantissa := plain[:at]
	exponent, err := strconv.ParseUint(strings.TrimPrefix(plain[at+1:], "+"), 10, 64)
	if err != nil || len(mantissa) > maxMantissa || strings.Trim(mantissa, "0123456789.") != "" {
		return 0, notWhole(of, text)
	}
	factor, ok := new(big.Rat).SetString(mantissa)
	base := big.NewInt(10)
	if ok = ok && (plain[at] == 'e' || factor.IsInt()); !ok {
		return 0, notWhole(of, text)
	} else if plain[at] == '^' {
		base, factor = factor.Num(), big.NewRat(1, 1)
	}
	power := new(big.Int).Exp(base, big.NewInt(int64(min(exponent, 2*maxMantissa))), nil)
	switch size := factor.Mul(factor, new(big.Rat).SetInt(power)); {
	case !size.IsInt():
		return 0, notWhole(of, text)
	case !size.Num().IsInt64():
		return 0, tooLarge(of, text)
	default:
		return size.Num().Int64(), nil
	}
}

// lowerPower rewrites raised digits at the end of a text, so that 10¹⁸ is 10^18.
func lowerPower(text string) string {
	const raised = "⁰¹²³⁴⁵⁶⁷⁸⁹"
	base := strings.TrimRight(text, raised)
	if base == text {
		return text
	}
	return base + "^" + strings.Map(func(r rune) rune { return '0' + rune(slices.Index([]rune(raised), r)) }, text[len(base):])
}

// Lone reads a field that holds one number, and returns it in plain digits. It takes all that [Size]
// does, and also 1,000 and 1 000, which in a list would be two numbers. Other text, such as a
// fraction or a mistake, is returned as [Plain] gives it.
func Lone(text string) string {
	plain := Plain(text)
	if regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([,\pZ]\d{3})+$`).MatchString(plain) {
		plain = strings.Join(Words(plain), "")
	}
	if n, err := Size(Subject{}, plain); err == nil {
		return strconv.FormatInt(n, 10)
	}
	return plain
}

// Hand returns the tiles that the words in a form stand for. In a game that deals only digits, a lone
// word with as many digits as a hand has tiles means those digits, as 8115 on a railway carriage does.
// That is a guess, so it is only for the page, which shows the tiles as they were read.
func Hand(words []string, g *game.Game) []string {
	if len(words) != 1 || slices.Max(g.Pool) > 9 {
		return words
	}
	if digits := Plain(words[0]); len(digits) == g.MaxSize && strings.Trim(digits, "0123456789") == "" {
		return strings.Split(digits, "")
	}
	return words
}

// Card returns the value of a playing card that has a letter.
func Card(text string) (value int64, isCard bool) {
	at := slices.Index([]string{"A", "J", "Q", "K"}, strings.ToUpper(Plain(text)))
	return [...]int64{0, 1, 11, 12, 13}[at+1], at >= 0
}

// Tiles reads words that are whole numbers or cards.
func Tiles(field string, words []string) (tiles []int64, err error) {
	for _, word := range words {
		tile, isCard := Card(word)
		if !isCard {
			if tile, err = Whole(TileOf(field), word); err != nil {
				return nil, err
			}
		}
		tiles = append(tiles, tile)
	}
	return tiles, nil
}

// Words splits a list at commas and spaces. It may stand in brackets, or end
// with a part that does, as in "24 [2, 3, 4, 5]".
func Words(text string) []string {
	text = Plain(text)
	for _, pair := range [][2]string{{"[", "]"}, {"(", ")"}, {"{", "}"}, {"【", "】"}} {
		if inner, closed := strings.CutSuffix(text, pair[1]); closed && strings.Contains(inner, pair[0]) {
			text = strings.Replace(inner, pair[0], " ", 1)
			break
		}
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '、' || unicode.IsSpace(r) })
}

func notWhole(of Subject, text string) error {
	return fault.Malformed(of.Field, "%s %s is not a whole number", of.Name, fault.Quote(text))
}

func tooLarge(of Subject, text string) error {
	return fault.Limit(of.Field, "%s %s is too large", of.Name, fault.Quote(text))
}
