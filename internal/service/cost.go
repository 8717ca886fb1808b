package service

import (
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/expr"
	"github.com/reckon/reckon/internal/game/solve"
	"github.com/reckon/reckon/internal/message"
)

// A Cost says how long a request may run, as far as its size tells.
type Cost int

// The costs.
const (
	Small  Cost = iota // milliseconds at most, such as a six-tile solve
	Medium             // milliseconds as a rule, but it may run out of time
	Large              // seconds, on all cores, and up to about 1 GB
)

// MaxAnswer is the most bytes that a shared server gives for a stream or a draw.
const MaxAnswer = 8 << 20

// costOf returns Small for a size up to maxSmall, Medium up to maxMedium, and otherwise Large.
func costOf[T int | int64](size, maxSmall, maxMedium T) Cost {
	switch {
	case size <= maxSmall:
		return Small
	case size <= maxMedium:
		return Medium
	}
	return Large
}

// usualTiles is the largest hand whose search takes milliseconds at most.
const usualTiles = 6

// plainSize returns the size of a hand of + − × ÷ that costs about as much to search
// as one under some rules. It returns 0 for a hand that the solver refuses at once, as
// that request should not wait in a queue.
func plainSize(tiles int, rules expr.Rules) int {
	switch {
	case tiles > solve.MaxTiles(rules):
		return 0
	case rules.With != 0: // with all extras, three digits take a millisecond, four take tens of them, and five take seconds
		return 2*tiles - 1
	}
	return tiles
}

// costOfSearch gives the cost of one search of a hand.
func costOfSearch(tiles int, rules expr.Rules) Cost {
	return costOf(plainSize(tiles, rules), usualTiles, usualTiles+2)
}

// costOfSearches gives the cost of a listing, or of many searches.
func costOfSearches(tiles int, rules expr.Rules, few bool) Cost {
	switch size := plainSize(tiles, rules); {
	case size == 0:
		return Small
	case size > usualTiles || !few:
		return Large
	}
	return Medium
}

// admitListing refuses a hand whose solutions are too many for a shared server to
// list. Every request that lists solutions, or counts them, must pass it.
func admitListing(field string, tiles int, rules expr.Rules) error {
	return tooMany(field, int64(tiles), message.New("tiles in a list of all solutions"), int64(maxListed(rules)))
}

// maxListed returns the most tiles that admitListing lets through.
//
// A listing is held in memory, and one more tile makes it over ten times as long. So
// can a 0, as a tile or along the way, because anything may be multiplied by it.
func maxListed(rules expr.Rules) int {
	switch {
	case rules.With != 0:
		return 4
	case rules.Domain != expr.Positive:
		return 6
	}
	return 7
}

// tooMany refuses what the command would take, but a shared server should not.
func tooMany(field string, count int64, what message.Message, limit int64) error {
	if count <= limit {
		return nil
	}
	return fault.Hint(fault.Limit(field, "%d %s are too many for the server: its limit is %d", count, what, limit), "the command takes more")
}
