package census

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/reckon/reckon/internal/game"
)

// newestFormat is the highest version of a Result in JSON. Users keep shards, so every
// later release must read every earlier version.
const newestFormat = 2

// A Result is the result of a whole census or of one shard.
type Result struct {
	FormatVersion int         `json:"format_version"`
	Census        Description `json:"census"`
	Shard         *Shard      `json:"shard,omitempty"`
	Totals
	ByLarge    map[int]*Totals `json:"by_large"` // only the numbers of large tiles that some hand has
	BestHands  []Hand          `json:"best_hands"`
	WorstHands []Hand          `json:"worst_hands"`
}

// A Description is all that makes one census differ from another.
type Description struct {
	Game    string     `json:"game"`
	UseAll  bool       `json:"use_all"`
	Values  string     `json:"values"`
	Ops     string     `json:"ops"`
	Pool    []int64    `json:"pool"`
	Replace bool       `json:"replace"`
	MinSize int        `json:"min_size"`
	MaxSize int        `json:"max_size"`
	Targets game.Range `json:"targets"`
	// Negate is set only where negation counts, which is for targets below 0. Other shards
	// therefore merge whatever their setting was, and with those of a release that had none.
	Negate bool `json:"negate,omitempty"`
	// Large is set if only the hands with so many large tiles count. Such a census has shards of its own.
	Large *game.Range `json:"large,omitempty"`
}

// formatVersion returns the lowest version that can describe the census. A release that knows only version 1
// ignores the keys negate and large, and would merge such a shard with those of another census. Version 2
// makes it refuse the shard.
func (d Description) formatVersion() int {
	if d.Negate || d.Large != nil {
		return 2
	}
	return 1
}

// A Shard is part Index of Count, from 1.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Totals count each distinct hand once and, in Weighted, as often as it can be dealt.
type Totals struct {
	Tally
	Weighted Tally `json:"weighted"`
}

// A Tally counts hands, the pairs of a hand and a target that it makes, and the hands that make every target.
type Tally struct {
	Hands        int64    `json:"hands"`
	Solvable     int64    `json:"solvable"`
	PerfectHands int64    `json:"perfect_hands"`
	ByTarget     ByTarget `json:"by_target"`
}

// A Hand is one distinct hand, with the ways to deal it and the number of targets that it makes.
type Hand struct {
	Tiles     []int64 `json:"tiles"`
	Deals     int64   `json:"deals"`
	Reachable int     `json:"reachable"`
}

// A LargeSet counts the hands that have just the large tiles in Large, and the targets that they make.
type LargeSet struct {
	Large                           []int64
	Hands, Solvable                 int64
	WeightedHands, WeightedSolvable int64
}

// ByTarget is a count of hands for each target from First on. In JSON it is an
// object with the targets in rising order, which a map would not give.
type ByTarget struct {
	First int64
	Hands []int64
}

// MarshalJSON implements json.Marshaler.
func (b ByTarget) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i, hands := range b.Hands {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(append(text, '"'), b.First+int64(i), 10)
		text = strconv.AppendInt(append(text, '"', ':'), hands, 10)
	}
	return append(text, '}'), nil
}

// UnmarshalJSON implements json.Unmarshaler.
func (b *ByTarget) UnmarshalJSON(text []byte) error {
	var counts map[int64]int64
	if err := json.Unmarshal(text, &counts); err != nil || len(counts) == 0 {
		return err
	}
	*b = ByTarget{First: slices.Min(slices.Collect(maps.Keys(counts)))}
	for i := range int64(len(counts)) {
		hands, there := counts[b.First+i]
		if !there {
			return fmt.Errorf("by_target lacks the target %d", b.First+i)
		}
		b.Hands = append(b.Hands, hands)
	}
	return nil
}

// describe writes a game in the same way however it was asked for.
func describe(g *game.Game, large *game.Range) Description {
	return Description{g.Name, g.Rules.UseAll, game.DomainNames[g.Rules.Domain], game.SignsOf(g.Rules.Ops),
		slices.Sorted(slices.Values(g.Pool)), g.Replace, g.MinSize, g.MaxSize, g.Targets, g.Rules.Negate && g.Targets.Min < 0, large}
}
