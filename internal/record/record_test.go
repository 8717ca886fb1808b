package record

import (
	"testing"

	"github.com/reckon/reckon/internal/game/expr"
)

type part struct{ value expr.Value }

type whole struct {
	name  string
	parts []part
}

func TestFieldsGiveJSONAndColumns(t *testing.T) {
	ofPart := Fields[part]{Of("value", Number, func(p *part) expr.Value { return p.value })}
	fields := append(Fields[whole]{
		Of("name", Text, func(w *whole) string { return w.name }).OnlyIf(func(w *whole) bool { return w.name != "" }),
		Of("parts", Objects(ofPart), func(w *whole) []part { return w.parts }),
	}, Within(ofPart, func(w *whole) *part {
		if len(w.parts) == 0 {
			return nil
		}
		return &w.parts[0]
	})...)
	for want, result := range map[string]*whole{
		`{"parts":[],"value":null}`: {},
		`{"name":"\"<","parts":[{"value":"-8/3"},{"value":2}],"value":"-8/3"}`: {`"<`, []part{{expr.Value{Num: -8, Den: 3}}, {expr.Whole(2)}}},
	} {
		if got := string(fields.AppendLine(nil, result)); got != want+"\n" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got, want := fields.Pick("value", "parts").like(), `{"value":0,"parts":[{"value":0}]}`; got != want {
		t.Errorf("the columns are like %s, want %s", got, want)
	}
}
