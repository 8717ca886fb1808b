package service

import (
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game/expr"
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

// costOf gives the cost of a size, from the largest that are small and medium.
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

// costOfSearch gives the cost of one search of a hand. The library refuses more
// than expr.MaxTiles at once, and that should not wait in a queue.
func costOfSearch(tiles int) Cost {
	if tiles > expr.MaxTiles {
		return Small
	}
	return costOf(tiles, usualTiles, usualTiles+2)
}

// costOfSearches gives the cost of a listing, or of many searches.
func costOfSearches(tiles int, few bool) Cost {
	switch {
	case tiles > expr.MaxTiles:
		return Small
	case tiles > usualTiles || !few:
		return Large
	}
	return Medium
}

// tooMany refuses what the command would take, but a shared server should not.
func tooMany(field string, count int64, what message.Message, limit int64) error {
	if count <= limit {
		return nil
	}
	return fault.Hint(fault.Limit(field, "%d %s are too many for the server: its limit is %d", count, what, limit), "the command takes more")
}
