package csv

import (
	"encoding/csv"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestSplitAgreesWithEncodingCSV(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces, strict := []string{`"`, `""`, `",`, `,"`, ",", "\n", "a", " "}, 0
	for range 30_000 {
		var text string
		for range random.IntN(10) {
			text += pieces[random.IntN(len(pieces))]
		}
		reader := csv.NewReader(strings.NewReader(text))
		reader.FieldsPerRecord, reader.TrimLeadingSpace = -1, true
		want, err := reader.ReadAll()
		if err != nil {
			continue
		}
		strict++
		var got [][]string
		for record, err := range Split(slices.Collect(strings.Lines(text)), ',') {
			if got = append(got, record.Cells); err != nil {
				t.Fatalf("%q: %v", text, err)
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%q: got %q, want %q", text, got, want)
		}
	}
	if strict < 5000 {
		t.Errorf("only %d of the texts were CSV", strict)
	}
}
