package service

import (
	"bytes"
	"fmt"
	"iter"
	"math/big"
	"strings"
	"testing"

	"github.com/reckon/reckon/combin"
	"github.com/reckon/reckon/derange"
)

const listedLines = 3000

// plainLines writes what an iterator of the library yields, with nothing but fmt and encoding/json.
func plainLines[T int | string](all iter.Seq2[[]T, error], between string) (lines [2]string) {
	var text, json bytes.Buffer
	count := 0
	for arrangement := range all {
		shown, words := []T{}, []string{}
		for _, value := range arrangement {
			if label, ok := any(&value).(*int); ok {
				*label++
			}
			shown, words = append(shown, value), append(words, fmt.Sprint(value))
		}
		fmt.Fprintln(&text, strings.Join(words, between))
		WriteJSON(&json, map[string][]T{"arrangement": shown})
		if count++; count == listedLines {
			break
		}
	}
	return [2]string{text.String(), json.String()}
}

func TestListMatchesTheIterators(t *testing.T) {
	const items, word = `Bo,"Al",a\b,<心愿>,Bo,é,Ann Lee,x` + "\u2028" + `y,Bo`, `a"é"\😀aa心`
	ofItems, ofWord, ctx := strings.Split(items, ","), strings.Split(word, ""), t.Context()
	far, _ := new(big.Int).SetString("123456789012345678901234", 10)
	const derangements, permutations, combinations = 0, 1, 2
	type options = map[string]string
	for _, c := range []struct {
		family  int
		options options
		want    [2]string
	}{
		{derangements, options{"n": "0"}, plainLines(derange.Of(0).All(), " ")},
		{derangements, options{"n": "1"}, [2]string{}},
		{derangements, options{"n": "30", "from": far.String()}, plainLines(derange.Of(30).From(ctx, far), " ")},
		{derangements, options{"n": "12", "fixed": "3"}, plainLines(derange.Of(12).WithFixed(3).All(), " ")},
		{derangements, options{"items": items}, plainLines(derange.OfItems(ofItems).All(), " ")},
		{derangements, options{"word": word, "fixed": "2"}, plainLines(derange.OfItems(ofWord).WithFixed(2).All(), "")},
		{permutations, options{"n": "2000000000", "k": "3", "from": far.String()}, plainLines(combin.Permutations(2e9, 3).From(ctx, far), " ")},
		{permutations, options{"n": "11", "k": "4", "repeat": "true"}, plainLines(combin.Permutations(11, 4).WithRepetition().All(), " ")},
		{permutations, options{"word": word}, plainLines(combin.OfItems(ofWord).Permutations(len(ofWord)).All(), "")},
		{permutations, options{"word": ""}, plainLines(combin.OfItems([]string{}).Permutations(0).All(), "")},
		{permutations, options{"items": items, "k": "5"}, plainLines(combin.OfItems(ofItems).Permutations(5).All(), " ")},
		{combinations, options{"n": "3", "k": "4"}, [2]string{}},
		{combinations, options{"n": "120", "k": "30", "from": far.String()}, plainLines(combin.Combinations(120, 30).From(ctx, far), " ")},
		{combinations, options{"items": items, "k": "4"}, plainLines(combin.OfItems(ofItems).Combinations(4).All(), " ")},
		{combinations, options{"word": word, "k": "9", "repeat": "true"}, plainLines(combin.OfItems(ofWord).Combinations(9).WithRepetition().All(), "")},
	} {
		r, o := &List{Set: Set{Family: Families()[c.family]}}, new(Options)
		r.Declare(o)
		c.options["limit"] = fmt.Sprint(listedLines)
		for name, value := range c.options {
			o.Named(name).Set(value)
		}
		if err := o.Read(); err != nil {
			t.Fatal(err)
		}
		for i, want := range c.want {
			var got strings.Builder
			if err := r.write(ctx, &got, i == 1); err != nil || got.String() != want {
				t.Errorf("%s %v lists %.80q, want %.80q; error %v", r.Family.Name, c.options, &got, want, err)
			}
		}
	}
}
