package roster

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"iter"
	"net/url"
	"strings"
	"unicode"

	"github.com/reckon/reckon/draw"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
)

// An Envelope tells one giver whom they drew. Its JSON is stored in links.
type Envelope struct {
	Giver     string     `json:"giver"`
	Receivers []Receiver `json:"receivers"`
}

// A Receiver is a name in an envelope, with what the giver may be told.
type Receiver struct {
	Name    string   `json:"name"`
	Details []string `json:"details,omitempty"`
}

// A Link opens the envelope of its giver.
type Link struct {
	Giver string `json:"giver"`
	Link  string `json:"link"`
}

// Envelopes returns one for each giver of pairs, in which a giver's are side by side.
func (r *Roster) Envelopes(pairs []draw.Pair) (envelopes []Envelope) {
	details := map[string][]string{}
	for name, list := range r.Details() {
		details[name] = list
	}
	for i, pair := range pairs {
		if i == 0 || pair.Giver != pairs[i-1].Giver {
			envelopes = append(envelopes, Envelope{Giver: pair.Giver})
		}
		last := &envelopes[len(envelopes)-1]
		last.Receivers = append(last.Receivers, Receiver{pair.Receiver, details[pair.Receiver]})
	}
	return envelopes
}

// The form of a link is described in docs/draws.md. It is stored: the page and
// ReadPairs must open every version that was ever written.
const (
	linkVersion = "#envelope?v=1&d="
	keyBytes    = 4
	maxLink     = 32 << 10 // bytes of an envelope; chat programs give up long before
)

// CheckAddress refuses what cannot begin a link.
func CheckAddress(address string) error {
	if u, err := url.Parse(address); err != nil || u.Scheme == "" || u.Opaque != "" || strings.ContainsFunc(address, unicode.IsSpace) {
		return fault.Hint(fault.Malformed("links", "%s %s is not a web address", message.Option("links"), fault.Quote(address)), "give that of reckon's page, such as https://example.org/santa/")
	}
	return nil
}

// Links yields a link for each envelope. All are as long as the longest that the
// roster could give, so a length tells nothing. The seed decides the keys.
func (r *Roster) Links(address, seed string, envelopes []Envelope) (iter.Seq[Link], error) {
	var longest Receiver
	var longestName string
	receiverBytes, nameBytes := 0, 0
	for name, details := range r.Details() {
		if size := len(marshal(Receiver{name, details})); size > receiverBytes {
			longest, receiverBytes = Receiver{name, details}, size
		}
		if size := len(marshal(name)); size > nameBytes {
			longestName, nameBytes = name, size
		}
	}
	size := 0
	if len(envelopes) > 0 {
		size = len(marshal(Envelope{longestName, []Receiver{}})) + len(envelopes[0].Receivers)*min(receiverBytes+1, maxLink)
	}
	if size > maxLink {
		return nil, fault.Hint(fault.Limit("links", "an envelope with the columns of %s is past the limit of %d kB for a link", fault.Quote(longest.Name), maxLink>>10),
			"shorten that row, or leave out some columns")
	}
	address, _, _ = strings.Cut(address, "#")
	return func(yield func(Link) bool) {
		for _, e := range envelopes {
			plain := marshal(e)
			key := sha256.Sum256(append([]byte("link\x00"+seed+"\x00"), plain...))
			if !yield(Link{e.Giver, address + seal(plain, [keyBytes]byte(key[:]), size)}) {
				return
			}
		}
	}, nil
}

func marshal[T Envelope | Receiver | string](value T) []byte {
	text, _ := json.Marshal(value) // strings cannot fail
	return text
}

// seal returns the end of a link, for JSON that is padded to at least size bytes.
func seal(plain []byte, key [keyBytes]byte, size int) string {
	const step = 48 // a multiple of 3, so that base64 needs no padding
	data := append(key[:], plain...)
	data = append(data, bytes.Repeat([]byte(" "), (keyBytes+size+step-1)/step*step-len(data))...)
	return linkVersion + base64.RawURLEncoding.EncodeToString(scramble(data))
}

// scramble is its own inverse. It keeps a link from being read at a glance, and
// hides where the padding begins; it is no cipher, since the key comes along.
func scramble(data []byte) []byte {
	x := binary.BigEndian.Uint32(data)
	for i := keyBytes; i < len(data); i++ {
		x = 1664525*x + 1013904223
		data[i] ^= byte(x >> 24)
	}
	return data
}

func openLink(link string) (e Envelope, ok bool) {
	_, encoded, _ := strings.Cut(link, linkVersion)
	data, err := base64.RawURLEncoding.DecodeString(encoded)
	ok = err == nil && len(data) > keyBytes && json.Unmarshal(scramble(data)[keyBytes:], &e) == nil && len(e.Receivers) > 0
	return e, ok
}
