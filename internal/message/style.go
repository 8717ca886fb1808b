package message

import (
	"bytes"
	"encoding/json"
)

// A Style is the way in which a front shows messages.
type Style uint8

// The styles.
const (
	Flags Style = iota // English, with options as flags: for the command and the Go library
	Keys               // English, with options as keys: for the API and Python
	IDs                // ids with their arguments: for the page, which translates them
)

// Said is a message in the style of a front, ready to be part of an answer.
type Said struct {
	Message
	Style Style
}

// Say puts a message in the style.
func (s Style) Say(m Message) Said { return Said{m, s} }

// SayAll puts messages in the style.
func (s Style) SayAll(messages []Message) (said []Said) {
	for _, m := range messages {
		said = append(said, s.Say(m))
	}
	return said
}

// String returns the message in English.
func (s Said) String() string { return string(s.AppendEnglish(make([]byte, 0, 128))) }

// AppendEnglish appends what String returns.
func (s Said) AppendEnglish(text []byte) []byte { return s.appendText(text, s.Style) }

// MarshalJSON returns the English as a string. In the style IDs it returns
// {"id":"%s is not a tile","args":["7"]}, where each argument is a string, an object
// of the same form, or {"option":"use_all"}.
func (s Said) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	var err error
	switch {
	case s.Style != IDs || s.kind == literal:
		err = encoder.Encode(s.String())
	case s.kind == option:
		err = encoder.Encode(map[string]string{"option": s.key()})
	default:
		err = encoder.Encode(struct {
			ID   string `json:"id"`
			Args []Said `json:"args,omitempty"`
		}{s.text, IDs.SayAll(s.args)})
	}
	return bytes.TrimSpace(text.Bytes()), err
}
