package reply

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/reckon/reckon/internal/table/jsonl"
)

// fromPython returns as JSON a list or a dict that pandas wrote into a CSV cell,
// or nothing if text is not one. That is Python's repr or, if the table came from
// Parquet, NumPy's, which puts no comma between elements.
func fromPython(text string) jsonl.Value {
	var json []byte
	afterValue := false
	begin := func() {
		if afterValue {
			json = append(json, ',')
		}
	}
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimLeftFunc(text, unicode.IsSpace) {
		switch c := text[0]; {
		case strings.HasPrefix(text, "array("), strings.HasPrefix(text, "np.str_("):
			_, text, _ = strings.Cut(text, "(")
		case strings.HasPrefix(text, "dtype=object"):
			text = text[len("dtype=object"):]
		case c == ',' || c == ')':
			text = text[1:]
		case c == '[' || c == '{':
			begin()
			fallthrough
		case c == ']' || c == '}' || c == ':':
			json, text, afterValue = append(json, c), text[1:], c == ']' || c == '}'
		case c == '\'' || c == '"':
			content, rest, ok := cutPythonString(text)
			if !ok {
				return ""
			}
			begin()
			json, text, afterValue = jsonl.AppendString(json, content), rest, true
		default:
			end := strings.IndexAny(text, ",:]}) \n")
			if end < 0 {
				return ""
			}
			begin()
			json, text, afterValue = append(json, jsonWord(text[:end])...), text[end:], true
		}
	}
	if value := jsonl.Value(json); (value.IsList() || value.IsObject()) && jsonl.Valid(string(json)) {
		return value
	}
	return ""
}

func jsonWord(word string) string {
	switch word {
	case "None", "nan":
		return "null"
	case "True", "False":
		return strings.ToLower(word)
	}
	return word
}

// cutPythonString reads a string in quotation marks. The escapes of repr are all Go's too.
func cutPythonString(text string) (content, rest string, ok bool) {
	var plain strings.Builder
	quote := text[0]
	for rest = text[1:]; rest != "" && rest[0] != quote; {
		r, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil { // half of a surrogate pair, from a reply that was cut short
			r, tail = unicode.ReplacementChar, rest[1:]
		}
		plain.WriteRune(r)
		rest = tail
	}
	rest, ok = strings.CutPrefix(rest, text[:1])
	return plain.String(), rest, ok
}
