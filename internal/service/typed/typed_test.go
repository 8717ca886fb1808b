package typed

import (
	"fmt"
	"testing"

	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/message"
)

func TestSize(t *testing.T) {
	const notWhole, tooLarge = "is not a whole number", "is too large"
	for text, want := range map[string]string{
		"010": "10", "１０": "10", "−3": "-3", "1e6": "1000000", "2.5E+3": "2500", "10^6": "1000000", "2**10": "1024",
		"1M": "1000000", "1.5k": "1500", "1e18": "1000000000000000000", "1^999999": "1", "0e999999": "0", "010e1": "100",
		"1e19": tooLarge, "2^63": tooLarge, "9^99999999999": tooLarge, "9223372036854775808": tooLarge,
		"0x10": notWhole, "1_0": "10", "1__0": notWhole, "_1": notWhole, "1.5": notWhole, "1.25e1": notWhole, "1e-1": notWhole, "1.5^2": notWhole,
		"e3": notWhole, "1m": notWhole, "1k5": notWhole, "1/2e1": notWhole, "1e1e1": notWhole, "": notWhole,
		"10¹⁸": "1000000000000000000", "２¹⁰": "1024", "10¹⁹": tooLarge, "¹⁸": notWhole, "1²3": notWhole, "2^3²": notWhole, "10⁻¹": notWhole,
		"1₂": notWhole, "①": notWhole, "1½": notWhole,
	} {
		n, err := Size(Subject{"n", message.Literal("n")}, text)
		got := fmt.Sprint(n)
		if err != nil {
			got = err.Error()[len(fmt.Sprintf("n %q ", text)):]
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestLone(t *testing.T) {
	for text, want := range map[string]string{
		" １，０００ ": "1000", "1 000\u202f000": "1000000", "−12,345": "-12345", "10¹⁸": "1000000000000000000", "1e3": "1000", "007": "7",
		"1,00": "1,00", "0,500": "0,500", "1234,567": "1234,567", "1 2": "1 2", "１／３": "1/3", "6.5": "6.5", "10¹⁹": "10¹⁹", "": "",
	} {
		if got := Lone(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestHand(t *testing.T) {
	for _, c := range [][3]string{
		{"train", "8115", "[8 1 1 5]"}, {"train", "００５５", "[0 0 5 5]"}, {"fours", "4444", "[4 4 4 4]"},
		{"train", "811", "[811]"}, {"train", "8115 2", "[8115 2]"}, {"train", "1/23", "[1/23]"}, {"24", "3388", "[3388]"},
	} {
		g, _ := game.Named(c[0])
		if got := fmt.Sprint(Hand(Words(c[1]), &g)); got != c[2] {
			t.Errorf("%s in %s: got %s, want %s", c[1], c[0], got, c[2])
		}
	}
}

func TestTiles(t *testing.T) {
	for text, want := range map[string]string{
		"a J，Ｑ、k 010": "[1 11 12 13 10]", "24 [2, 3]": "[24 2 3]", "（２，３）": "[2 3]",
		"[2 3": `tile "[2" is not a whole number`, "2] [3": `tile "2]" is not a whole number`,
	} {
		tiles, err := Tiles("tiles", Words(text))
		got := fmt.Sprint(tiles)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
