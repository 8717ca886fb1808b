package puzzlerow

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/table/jsonl"
)

func TestPlainTilesAgreeWithTheFullReader(t *testing.T) {
	elements := []string{"7", "0", "100", "999999999999999999", "9999999999999999999", "-1", "2.0", "1e2", `"3"`, `"1,2"`, "[4]", "[]", "null"}
	gaps := []string{"", "", "", " ", "  ", "\t"}
	random, quick := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		var parts []string
		for range random.IntN(4) {
			parts = append(parts, gaps[random.IntN(len(gaps))]+elements[random.IntN(1+random.IntN(len(elements)))]+gaps[random.IntN(len(gaps))])
		}
		list := "[" + strings.Join(parts, ",") + "]"
		if got, ok := plainTiles(nil, list); ok {
			quick++
			if want, err := anyTiles(jsonl.Value(list), expr.Positive); err != nil || !slices.Equal(got, want) {
				t.Errorf("%q: got %v; want %v, %v", list, got, want, err)
			}
		}
	}
	if quick == 0 {
		t.Error("no list took the quick way")
	}
}

func TestACommaThatMayGroupThousandsIsRefused(t *testing.T) {
	for text, tiles := range map[string]int{
		"1,250 3 4": 0, "3; 1,250": 0, "1,250, 3, 4": 0, "[3, 1,250,000]": 0, "1,050,3": 0,
		"1,250,3,4": 4, "1, 250, 3": 3, "1,25 3": 3, "25,100": 2, "1,2500 3": 3,
	} {
		got, err := anyTiles(jsonl.Value(jsonl.AppendString(nil, text)), expr.Positive)
		if len(got) != tiles || (err != nil) != (tiles == 0) {
			t.Errorf("%q: got %v, %v; want %d tiles", text, got, err, tiles)
		}
	}
}
