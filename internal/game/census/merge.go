package census

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/message"
)

// A Merge joins the shards of a census. The zero Merge has none yet.
type Merge struct {
	first     *Result
	firstName string
	names     map[int]string // of the file that each shard came from
	sum       *Result
}

// Add adds a shard, which messages call name.
func (m *Merge) Add(name string, c *Result) error {
	if m.first == nil {
		m.first, m.firstName, m.names, m.sum = c, name, map[int]string{}, newResult(c.Census)
	}
	if key := differingKey(c.Census, m.first.Census); key != "" {
		return fault.Conflict("", "%s is from another census than %s: they differ in %s", name, m.firstName, key)
	}
	if c.Shard.Count != m.first.Shard.Count {
		return fault.Conflict("", "%s is shard %v, but %s is shard %v", name, c.Shard, m.firstName, m.first.Shard)
	}
	if earlier, repeat := m.names[c.Shard.Index]; repeat {
		return fault.Conflict("", "shard %v is there twice: in %s and in %s", c.Shard, earlier, name)
	}
	m.names[c.Shard.Index] = name
	m.sum.add(c)
	return nil
}

// Whole returns the result of one run, once every shard has been added.
func (m *Merge) Whole() (*Result, error) {
	const maxNamed = 8
	count := m.first.Shard.Count
	if len(m.names) == count {
		return m.sum, nil
	}
	var missing []string
	for index := 1; index <= count && len(missing) < maxNamed; index++ {
		if _, there := m.names[index]; !there {
			missing = append(missing, Shard{index, count}.String())
		}
	}
	if more := count - len(m.names) - len(missing); more > 0 {
		missing = append(missing, fmt.Sprintf("and %d more", more))
	}
	return nil, fault.Missing("", "not every shard is there: missing %s", strings.Join(missing, ", "))
}

func differingKey(x, y Description) string {
	for field := range reflect.TypeFor[Description]().Fields() {
		of := func(g Description) string { return fmt.Sprint(reflect.ValueOf(g).FieldByIndex(field.Index)) }
		if of(x) != of(y) {
			return strings.TrimSuffix(field.Tag.Get("json"), ",omitempty")
		}
	}
	return ""
}

// ReadShard reads the JSON of one shard.
func ReadShard(r io.Reader) (*Result, error) {
	c, err := decodeShard(r)
	if err != nil {
		return nil, fault.Hint(fault.Malformed("", "%v", err), "a shard is the JSON that census gives with %s I/N", message.Option("shard"))
	}
	return c, nil
}

func decodeShard(r io.Reader) (*Result, error) {
	// PowerShell's > writes UTF-16 with a byte-order mark.
	decoder := json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	c := new(Result)
	switch err := decoder.Decode(c); {
	case c.FormatVersion > newestFormat:
		return nil, fmt.Errorf("its format, version %d, is from a newer reckon", c.FormatVersion)
	case errors.Is(err, io.EOF):
		return nil, errors.New("it is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("it is cut short")
	case err != nil:
		return nil, fmt.Errorf("it is not the JSON of a census: %w", err)
	case decoder.More():
		return nil, errors.New("it goes on after its first JSON object")
	case c.FormatVersion < 1 || c.Shard == nil:
		return nil, errors.New("it is not a shard of a census")
	case !c.consistent():
		return nil, errors.New("it is damaged: its counts do not add up")
	}
	return c, nil
}

// consistent reports whether the counts are possible, and the groups add up to the totals.
func (c *Result) consistent() bool {
	targets := c.Census.Targets
	if c.Shard.Index < 1 || c.Shard.Index > c.Shard.Count || !c.Totals.consistent(targets) || len(c.BestHands) != len(c.WorstHands) {
		return false
	}
	sum := newTotals(targets)
	for large, group := range c.ByLarge {
		if large < 0 || large > expr.MaxTiles || group == nil || !group.consistent(targets) {
			return false
		}
		sum.add(group)
	}
	return reflect.DeepEqual(sum, c.Totals)
}

func (t Totals) consistent(targets game.Range) bool {
	return t.Tally.consistent(targets) && t.Weighted.consistent(targets)
}

func (t Tally) consistent(targets game.Range) bool {
	count := int64(len(t.ByTarget.Hands))
	if count == 0 || count != targets.Len() || t.ByTarget.First != targets.Min || t.Hands > 1<<53/count || t.PerfectHands < 0 {
		return false
	}
	var solvable int64
	for _, hands := range t.ByTarget.Hands {
		if solvable += hands; hands < t.PerfectHands || hands > t.Hands {
			return false
		}
	}
	return solvable == t.Solvable
}
