package message

import (
	"encoding/json"
	"errors"
	"testing"
)

type carried struct {
	Carrier
	error
}

func TestEachStyle(t *testing.T) {
	inner := &carried{error: errors.New("unused")}
	Attach(inner, Fill("%s is odd", "--a <b>"), Message{})
	m := New("line %d: %v; add %s (%v)", 7, inner, Option("use-all"), errors.New("100%"))
	for style, want := range map[Style]string{
		Flags: `"line 7: --a <b> is odd; add --use-all (100%)"`,
		Keys:  `"line 7: --a <b> is odd; add use_all (100%)"`,
		IDs:   `{"id":"line %d: %v; add %s (%v)","args":["7",{"id":"%s is odd","args":["--a <b>"]},{"option":"use_all"},"100%"]}`,
	} {
		if got, err := style.Say(m).MarshalJSON(); string(got) != want || err != nil || !json.Valid(got) {
			t.Errorf("style %d gives %s, %v; want %s", style, got, err, want)
		}
	}
}

func TestArgumentsCannotSteerATerminal(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[2Jb.csv":    `a\x1b[2Jb.csv`,
		"two\r\nlines\x7f": `two\r\nlines\x7f`,
		"\u009b31m\x9b":    `\u009b31m\x9b`,
		"𠮷田 \\ \"é\" �":    "𠮷田 \\ \"é\" �",
	} {
		if got := New("%v", errors.New(text)).String(); got != want {
			t.Errorf("%q is shown as %q, want %q", text, got, want)
		}
	}
}
