package service

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/table/jsonl"
)

// WriteJSON writes a value as one line.
func WriteJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// answerWith writes what run returns.
func answerWith[T any](ctx context.Context, w io.Writer, run func(context.Context) (T, error)) error {
	answer, err := run(ctx)
	if err != nil {
		return err
	}
	return WriteJSON(w, answer)
}

// decode reads the options from a JSON object. A null counts as absent.
func (o *Options) decode(body []byte, later []string) error {
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	switch {
	case !utf8.Valid(body): // the decoder would silently change a name
		return fault.Malformed("", "the body is not UTF-8")
	case !bytes.HasPrefix(body, []byte("{")):
		return fault.Hint(fault.Malformed("", "the body is not a JSON object"), `its keys are named like the command's flags: {"target":24,"tiles":[3,8]}`)
	}
	members, ok := jsonl.AppendMembers(make([]jsonl.Member, 0, 8), string(body))
	if !ok {
		return fault.Malformed("", "the body is not valid JSON: %v", cmp.Or(json.Unmarshal(body, new(json.RawMessage)), errors.New("it is nested too deeply")))
	}
	for _, member := range members { // an unknown key comes first, since a mistyped one makes another seem to be missing
		key := member.Key.Text()
		p := o.Named(strings.ReplaceAll(key, "_", "-"))
		if p == nil || strings.Contains(key, "-") {
			var keys []string
			for _, p := range o.All {
				keys = append(keys, p.key())
			}
			return fault.Hint(fault.Unknown(key, "unknown key %s", fault.Quote(key)), "the keys are %s", strings.Join(keys, ", "))
		}
		if p.json = nil; member.Value != jsonl.Null {
			p.json = json.RawMessage(member.Value)
		}
	}
	for _, p := range o.All {
		if p.isRequired && !p.Given() && !slices.Contains(later, p.Name) {
			return fault.Missing(p.key(), "%s is missing", p.key())
		}
	}
	return o.Read()
}

// text returns a string or, as in "game":24, a number as it is written.
func (p *Option) text() (string, error) {
	if p.json == nil {
		return p.texts[0], nil
	}
	text, ok := scalar(p.json)
	if !ok {
		return "", fault.Malformed(p.key(), "%s must be text or a number, not %s", p.key(), excerpt(p.json))
	}
	return text, nil
}

// maxListBytes is far more than tiles or items within the library's limits need. It
// keeps a body of half a million tiles from being decoded only to be refused.
const maxListBytes = 64 << 10

func (p *Option) words(split func(string) []string) (words []string, err error) {
	if len(p.json) > maxListBytes && !p.isLong {
		return nil, fault.Limit(p.key(), "the %s are too many: they are past the limit of %d kB", p.key(), maxListBytes>>10)
	}
	list := jsonl.Value(p.json)
	if p.json != nil && !list.IsList() {
		text, err := p.text()
		if err != nil {
			return nil, err
		}
		p.texts = []string{text}
	}
	for element := range list.Elements() {
		value := json.RawMessage(element)
		word, ok := scalar(value)
		if !ok {
			return nil, fault.Malformed(p.key(), "%s cannot be one of the %s", excerpt(value), p.key())
		}
		words = append(words, word)
	}
	if split == nil {
		return append(words, p.texts...), nil
	}
	for _, text := range p.texts {
		words = append(words, split(text)...)
	}
	return words, nil
}

// scalar returns the text of a JSON string or number.
func scalar(value json.RawMessage) (text string, ok bool) {
	if value[0] == '"' {
		err := json.Unmarshal(value, &text)
		return text, err == nil
	}
	return string(value), value[0] == '-' || '0' <= value[0] && value[0] <= '9'
}

// excerpt shows a JSON value in a message.
func excerpt(value json.RawMessage) message.Message {
	switch text, _ := scalar(value); value[0] {
	case '[':
		return message.New("a list")
	case '{':
		return message.New("an object")
	case 't', 'f', 'n':
		return message.Literal(text)
	default:
		return message.Literal(fault.Quote(text))
	}
}
