package notation

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/game/expr"
)

// enclosedPlainly tries every place where an answer could open, last first.
func enclosedPlainly(reply string) (answers []string) {
	for i := len(reply); i >= 0; i-- {
		if rest, ok := strings.CutPrefix(reply[i:], "<answer>"); ok {
			if answer, _, closed := strings.Cut(rest, "</answer>"); closed && !strings.Contains(answer, "<answer>") {
				answers = append(answers, answer)
			}
		}
		rest, ok := strings.CutPrefix(reply[i:], `\boxed{`)
		for j, depth := 0, 1; ok && j < len(rest) && depth > 0; j++ {
			switch rest[j] {
			case '\\':
				j++
			case '{':
				depth++
			case '}':
				if depth--; depth == 0 {
					answers = append(answers, rest[:j])
				}
			}
		}
	}
	return answers
}

func randomText(random *rand.Rand, pieces ...string) (text string) {
	for range random.IntN(12) {
		text += pieces[random.IntN(len(pieces))]
	}
	return text
}

func TestEnclosedAgreesWithItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		reply := randomText(random, "<answer>", "</answer>", `\boxed{`, "{", "}", "}", `\`, "1", "\n")
		var got []string
		for answer := range Enclosed(reply) {
			got = append(got, answer)
		}
		if want := enclosedPlainly(reply); !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", reply, got, want)
		}
	}
}

func TestShortcutsAgreeWithTheLongWay(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 50_000 {
		text := randomText(random, "1", "0", "999999999", "+", "-", "*", "/", "(", ")", "=", " ", " ", ".", ",", "＊", "２", "x")
		quick := scanner{Syntax: Syntax{With: expr.Extras(random.IntN(64))}, text: text}
		slow := quick
		if quick.scanCommon() {
			if slow.token = slow.scan(); !reflect.DeepEqual(quick, slow) {
				t.Fatalf("%q: scanned %+v, want %+v", text, quick, slow)
			}
		}
		// Only a step that follows a lone equation after a space is overlooked.
		if plain := stripBullets(stripMarkup(text)); isPlain(text) && strings.ReplaceAll(plain, ";", "") != text {
			t.Fatalf("%q is not plain, but %q", text, plain)
		}
	}
}

// Markup may hide no operator and no digit, but for those of labels, bullets and notes.
func FuzzStrip(f *testing.F) {
	for _, text := range []string{"**1+2**", "\\boxed{\\text{1,000/2}} = `500`", "1=1 (2)*3 then 4", "79**17**60"} {
		f.Add(text)
	}
	arithmetic := func(r rune) rune {
		if isDigit(r) || r == '+' || r == '-' || r == '/' || r == '=' {
			return r
		}
		return -1
	}
	f.Fuzz(func(t *testing.T, text string) {
		plain, _ := Strip(text)
		LastLine(text, expr.AllExtras, func(string) bool { return false })
		labelled := strings.ContainsAny(text, "\n\r:：pP")
		if !labelled && strings.Map(arithmetic, plain) != strings.Map(arithmetic, text) {
			t.Fatalf("%q became %q", text, plain)
		}
	})
}
