package jsonl

import (
	"math/bits"
	"strings"
)

// This file finds where JSON values end, and checks them on the way. It builds
// nothing, where encoding/json would take longer to decode a row than it takes
// to judge it. Like Python, whose files these often are, it lets NaN and
// Infinity pass.
//
// Each skip function takes the index at which something begins and returns the
// index after it, or broken.

const (
	broken = -1
	// deepest is the limit on lists and objects within each other.
	deepest = 1000
)

// A Member is a key, with its quotation marks, and a value.
type Member struct{ Key, Value Value }

// AppendMembers appends the members of text, if that is one JSON object.
func AppendMembers(members []Member, text string) ([]Member, bool) {
	i := skipSpace(text, 0)
	if byteAt(text, i) != '{' {
		return members, false
	}
	i = skipObject(text, i, 0, &members)
	return members, i != broken && skipSpace(text, i) == len(text)
}

// Valid reports whether text is one JSON value.
func Valid(text string) bool {
	i := skipValue(text, skipSpace(text, 0), 0)
	return i != broken && skipSpace(text, i) == len(text)
}

// byteAt returns 0, which JSON never holds, outside of text.
func byteAt(text string, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

func skipSpace(text string, i int) int {
	for c := byteAt(text, i); c <= ' ' && (c == ' ' || c == '\t' || c == '\r' || c == '\n'); c = byteAt(text, i) {
		i++
	}
	return i
}

func skipValue(text string, i, depth int) int {
	switch c := byteAt(text, i); {
	case c == '"':
		return skipString(text, i)
	case c-'0' <= 9, c == '-' && byteAt(text, i+1) != 'I':
		return skipNumber(text, i)
	case c == 0 || depth > deepest:
		return broken
	case c == '[':
		return skipList(text, i, depth)
	case c == '{':
		return skipObject(text, i, depth, nil)
	}
	for _, word := range [...]string{"null", "true", "false", "NaN", "Infinity", "-Infinity"} {
		if strings.HasPrefix(text[i:], word) {
			return i + len(word)
		}
	}
	return broken
}

func skipList(text string, i, depth int) int {
	if i = skipSpace(text, i+1); byteAt(text, i) == ']' {
		return i + 1
	}
	for {
		switch i = skipSpace(text, skipValue(text, i, depth+1)); byteAt(text, i) {
		case ']':
			return i + 1
		case ',':
			i = skipSpace(text, i+1)
		default:
			return broken
		}
	}
}

// skipObject appends to *members, unless that is nil.
func skipObject(text string, i, depth int, members *[]Member) int {
	if i = skipSpace(text, i+1); byteAt(text, i) == '}' {
		return i + 1
	}
	for byteAt(text, i) == '"' {
		keyEnd := skipString(text, i)
		colon := skipSpace(text, keyEnd)
		if byteAt(text, colon) != ':' {
			break
		}
		start := skipSpace(text, colon+1)
		end := skipValue(text, start, depth+1)
		if end != broken && members != nil {
			*members = append(*members, Member{Value(text[i:keyEnd]), Value(text[start:end])})
		}
		switch i = skipSpace(text, end); byteAt(text, i) {
		case '}':
			return i + 1
		case ',':
			i = skipSpace(text, i+1)
		default:
			return broken
		}
	}
	return broken
}

func skipString(text string, i int) int {
	for i++; ; i += 2 {
		i = skipPlain(text, i)
		if c := byteAt(text, i); c == '"' {
			return i + 1
		} else if c != '\\' {
			return broken
		}
		switch byteAt(text, i+1) {
		case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		case 'u':
			if i += 4; i+2 > len(text) || strings.Trim(text[i-2:i+2], "0123456789abcdefABCDEF") != "" {
				return broken
			}
		default:
			return broken
		}
	}
}

// skipPlain stops at a quotation mark, a backslash or a control character. It tests eight bytes at once. Subtracting n
// from each byte sets the top bit of the first one that is below n, which finds a control character. XOR with a sought
// character turns that character into 0, which subtracting 1 then finds. Bytes that had their top bit set are masked.
func skipPlain(text string, i int) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(text); i += 8 {
		s := text[i : i+8]
		x := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		if found := ((x - ' '*ones) | (x ^ '"'*ones - ones) | (x ^ '\\'*ones - ones)) &^ x & tops; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}

func skipNumber(text string, i int) int {
	if text[i] == '-' {
		i++
	}
	if byteAt(text, i) == '0' {
		i++
	} else {
		i = skipDigits(text, i)
	}
	if byteAt(text, i) == '.' {
		i = skipDigits(text, i+1)
	}
	if byteAt(text, i)|0x20 == 'e' {
		if i++; byteAt(text, i) == '+' || byteAt(text, i) == '-' {
			i++
		}
		i = skipDigits(text, i)
	}
	return i
}

func skipDigits(text string, i int) int {
	if byteAt(text, i)-'0' > 9 {
		return broken
	}
	for byteAt(text, i)-'0' <= 9 {
		i++
	}
	return i
}
