package service

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/numbers"
)

// Merge asks to join the shards of a census: those that were added, and those in its JSON.
type Merge struct {
	shards    json.RawMessage
	first     *CensusAnswer
	firstName string
	names     map[int]string // of the file that each shard came from
	result    numbers.CensusResult
}

func (m *Merge) Declare(o *Options) { o.JSON(&m.shards, "shards").Required() }

func (m *Merge) Admit() (Cost, error) { return Medium, nil }

// Answer implements [Request]. Messages call the shards by their places: #1, #2.
func (m *Merge) Answer(ctx context.Context, w io.Writer) error {
	var shards []json.RawMessage
	if json.Unmarshal(m.shards, &shards) != nil || len(shards) == 0 {
		return fault.Malformed("shards", "shards must be a list of one or more answers of census")
	}
	for i, shard := range shards {
		name := fmt.Sprint("#", i+1)
		c, err := ReadShard(bytes.NewReader(shard))
		if err != nil {
			return fault.Reword(err, "%s: %v", name, err)
		} else if err := m.Add(name, c); err != nil {
			return err
		}
	}
	return answerWith(ctx, w, m.Run)
}

// Add adds a shard, which messages call name.
func (m *Merge) Add(name string, c *CensusAnswer) error {
	if m.first == nil {
		m.first, m.firstName, m.names = c, name, map[int]string{}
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
	m.result.Merge(c.result())
	return nil
}

// Run returns the whole, once every shard has been added.
func (m *Merge) Run(context.Context) (*CensusAnswer, error) {
	const maxNamed = 8
	count := m.first.Shard.Count
	if len(m.names) == count {
		return newCensusAnswer(m.first.Census, &m.result), nil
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

func differingKey(x, y CensusGame) string {
	for field := range reflect.TypeFor[CensusGame]().Fields() {
		of := func(g CensusGame) string { return fmt.Sprint(reflect.ValueOf(g).FieldByIndex(field.Index)) }
		if of(x) != of(y) {
			return field.Tag.Get("json")
		}
	}
	return ""
}

// ReadShard reads the JSON of one shard.
func ReadShard(r io.Reader) (*CensusAnswer, error) {
	c, err := decodeShard(r)
	if err != nil {
		return nil, fault.Hint(fault.Malformed("", "%v", err), "a shard is the JSON that census gives with %s I/N", message.Option("shard"))
	}
	return c, nil
}

func decodeShard(r io.Reader) (*CensusAnswer, error) {
	// PowerShell's > writes UTF-16 with a byte-order mark.
	decoder := json.NewDecoder(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	c := new(CensusAnswer)
	switch err := decoder.Decode(c); {
	case c.FormatVersion > censusFormat:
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
func (c *CensusAnswer) consistent() bool {
	targets := c.Census.Targets
	if c.Shard.Index < 1 || c.Shard.Index > c.Shard.Count || !c.Totals.consistent(targets) || len(c.BestHands) != len(c.WorstHands) {
		return false
	}
	none := func() numbers.Tally { return numbers.Tally{ByTarget: make([]int64, targets.Len())} }
	sum := numbers.CensusResult{Totals: numbers.Totals{Plain: none(), Weighted: none()}}
	for large, group := range c.ByLarge {
		if large < 0 || large > expr.MaxTiles || !group.consistent(targets) {
			return false
		}
		sum.Merge(&numbers.CensusResult{Totals: group.counts()})
	}
	return reflect.DeepEqual(sum.Totals, c.counts())
}

func (t Totals) consistent(targets Targets) bool {
	return t.Tally.consistent(targets) && t.Weighted.consistent(targets)
}

func (t Tally) consistent(targets Targets) bool {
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

func (t Totals) counts() numbers.Totals {
	tally := func(t Tally) numbers.Tally {
		return numbers.Tally{Hands: t.Hands, Solvable: t.Solvable, PerfectHands: t.PerfectHands, ByTarget: t.ByTarget.Hands}
	}
	return numbers.Totals{Plain: tally(t.Tally), Weighted: tally(t.Weighted)}
}

func (c *CensusAnswer) result() *numbers.CensusResult {
	r := &numbers.CensusResult{Totals: c.counts(), ByLarge: make([]numbers.Totals, expr.MaxTiles+1)}
	for large, group := range c.ByLarge {
		r.ByLarge[large] = group.counts()
	}
	for _, hand := range c.BestHands {
		r.Best = append(r.Best, numbers.Hand(hand))
	}
	for _, hand := range c.WorstHands {
		r.Worst = append(r.Worst, numbers.Hand(hand))
	}
	return r
}
