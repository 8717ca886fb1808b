package notation

import (
	"strings"
	"unicode"
)

// labels are the words that may head an answer, with a colon. All but the first announce the answer itself.
var labels = [...]string{"steps", "answer", "final answer", "答案", "最终答案"}

// cutLabel cuts a label from the start of text, with its colon and any number, as in "Answer 1:". It also counts the
// marks of bold type that it cuts: there is one in "Answer**:", and the caller must find its partner.
func cutLabel(text string, labels ...string) (rest string, marks int, found bool) {
	for _, label := range labels {
		if len(text) > len(label) && text[0]|0x20 == label[0]|0x20 && strings.EqualFold(text[:len(label)], label) {
			rest, bold := strings.CutPrefix(strings.TrimLeft(text[len(label):], " 0123456789"), "**")
			if bold {
				marks = 1
			}
			if r, size := first(rest); r == ':' {
				return rest[size:], marks, true
			}
		}
	}
	return text, 0, false
}

// withoutLabel returns text without a leading "Answer:" that has no markup.
func withoutLabel(text string) string {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	if start < len(text) && text[start] > '9' {
		if rest, marks, found := cutLabel(text[start:], labels[1:]...); found && marks == 0 {
			return rest
		}
	}
	return text
}

// CutAnswer cuts text before the last line that begins with a label such as "Answer:". If there is no such line, all
// of the text is the answer.
func CutAnswer(text string) (above, answer string) {
	const fence = "```"
	if strings.IndexByte(text, ':') < 0 && strings.IndexByte(text, "："[0]) < 0 {
		return "", text
	}
	for end := len(text); end >= 0; {
		start := strings.LastIndexAny(text[:end], "\n\r") + 1
		line := strings.TrimLeft(text[start+bullet(text[start:end]):end], "#> ")
		label := strings.TrimLeftFunc(line, func(r rune) bool { return isUnseen(r) || strings.ContainsRune("*_`|", r) })
		if command := strings.TrimPrefix(label, `\`); wraps(word(command)) {
			label = strings.TrimPrefix(command[len(word(command)):], "{")
		}
		if _, _, found := cutLabel(label, labels[1:]...); !found {
			end = start - 1
			continue
		}
		above, answer = text[:start], text[end-len(line):]
		if strings.Count(answer, fence)%2 == 1 { // the line is inside a block of code, whose two fences must both go
			_, above, _ = CutLast(above, fence)
			return above[len(word(above)):], strings.TrimSuffix(strings.TrimRightFunc(answer, unicode.IsSpace), fence)
		}
		return above, answer
	}
	return "", text
}
