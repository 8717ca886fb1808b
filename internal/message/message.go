// Package message holds the sentences that reckon says to people: errors, hints,
// notes and the reasons for verdicts.
//
// A message is an id and its arguments, and becomes text only when a front shows
// it. As in gettext, the id is the English format. The page looks up its translation
// by that id, so a format must be a constant, with no verbs but %s, %d and %v. Words
// that are to be translated go into an argument as a message of their own.
package message

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Message is a sentence, or a part of one. The zero Message says nothing.
type Message struct {
	kind kind
	text string // the id, the literal text or the option's name
	args []Message
}

type kind uint8

const (
	literal kind = iota
	sentence
	option
)

// New returns the message with an id and arguments. An argument that is a Message
// or an error keeps its own id. Any other is taken as the text that %v gives.
func New(format string, args ...any) Message {
	if false {
		_ = fmt.Sprintf(format, args...) // makes go vet check each call as it checks Printf
	}
	m := Message{sentence, format, make([]Message, len(args))}
	for i, arg := range args {
		switch arg := arg.(type) {
		case Message:
			m.args[i] = arg
		case error:
			m.args[i], _ = Of(arg)
		default:
			m.args[i] = Literal(fmt.Sprint(arg))
		}
	}
	return m
}

// Fill is [New] for arguments that are all text. It is for messages that are made
// for every row of a file, where fmt would take a tenth of the time.
func Fill(format string, args ...string) Message {
	m := Message{sentence, format, make([]Message, len(args))}
	for i, arg := range args {
		m.args[i].text = arg
	}
	return m
}

// Literal returns text that is the same in every language, such as a name.
func Literal(text string) Message { return Message{text: text} }

// Option returns the name of an option, such as "use-all". The command shows it as
// the flag --use-all, and the other fronts as the key use_all.
func Option(name string) Message { return Message{kind: option, text: name} }

// Join returns the parts with a separator between them. It has no words of its own to translate.
func Join(parts []Message, separator string) Message {
	return Message{sentence, strings.TrimSuffix(strings.Repeat("%s"+separator, len(parts)), separator), parts}
}

// IsZero reports whether m says nothing.
func (m Message) IsZero() bool { return m.text == "" }

// String returns m as the command shows it.
func (m Message) String() string { return Flags.Say(m).String() }

// appendText appends m in English.
func (m *Message) appendText(text []byte, style Style) []byte {
	switch {
	case m.kind == literal:
		return appendPrintable(text, m.text)
	case m.kind == option && style == Flags:
		return append(append(text, "--"...), m.text...)
	case m.kind == option:
		return append(text, m.key()...)
	}
	format := m.text
	for i := range m.args {
		verb := strings.IndexByte(format, '%')
		text, format = m.args[i].appendText(append(text, format[:verb]...), style), format[verb+len("%s"):]
	}
	return append(text, format...)
}

func (m Message) key() string { return strings.ReplaceAll(m.text, "-", "_") }

// appendPrintable escapes control characters and bytes that are not UTF-8. Any
// argument may hold a user's text, such as the name of a file, and that must neither
// steer a terminal nor break the message's line.
func appendPrintable(text []byte, literal string) []byte {
	plain := 0
	for plain < len(literal) && literal[plain]-' ' <= '~'-' ' {
		plain++
	}
	text, literal = append(text, literal[:plain]...), literal[plain:]
	start := 0
	for i, r := range literal {
		if unicode.IsControl(r) || r == utf8.RuneError {
			_, size := utf8.DecodeRuneInString(literal[i:])
			quoted := strconv.Quote(literal[i : i+size])
			text, start = append(append(text, literal[start:i]...), quoted[1:len(quoted)-1]...), i+size
		}
	}
	return append(text, literal[start:]...)
}
