package service

import (
	"context"
	"maps"
	"slices"

	"github.com/reckon/reckon"
	"github.com/reckon/reckon/draw"
	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/names"
)

// AllowFormer lets exclusions name the people of the draw to mend, who may have
// left. It comes before the roster is read.
func (r *Draw) AllowFormer() {
	for _, e := range r.Keep {
		r.Reading.Former = append(r.Reading.Former, e.Names()...)
	}
}

// kept returns the draw to mend. Each of Keep overrules, for its givers, those before.
func (r *Draw) kept() (pairs []draw.Pair) {
	overruled := map[string]bool{}
	for _, e := range slices.Backward(r.Keep) {
		start := len(pairs)
		for _, pair := range e.Pairs {
			if !overruled[names.Key(pair.Giver)] {
				pairs = append(pairs, pair)
			}
		}
		for _, pair := range pairs[start:] {
			overruled[names.Key(pair.Giver)] = true
		}
	}
	return pairs
}

// withoutLeavers drops the pairs of givers who left at an earlier mend, and so are
// drawn by nobody, or only by others who left. If they come back, they are new.
func withoutLeavers(pairs []draw.Pair) []draw.Pair {
	drawnBy, draws := map[string]int{}, map[string][]string{}
	for _, pair := range pairs {
		giver, receiver := names.Key(pair.Giver), names.Key(pair.Receiver)
		drawnBy[receiver]++
		draws[giver] = append(draws[giver], receiver)
	}
	left := slices.DeleteFunc(slices.Collect(maps.Keys(draws)), func(giver string) bool { return drawnBy[giver] > 0 })
	for i := 0; i < len(left); i++ {
		for _, receiver := range draws[left[i]] {
			if drawnBy[receiver]--; drawnBy[receiver] == 0 {
				left = append(left, receiver)
			}
		}
	}
	return slices.DeleteFunc(pairs, func(pair draw.Pair) bool { return drawnBy[names.Key(pair.Giver)] == 0 })
}

// onlyDrawn returns those on the list who are drawn in pairs, but do not give.
func (r *Draw) onlyDrawn(pairs []draw.Pair) (list []string) {
	waiting := r.present()
	for _, pair := range pairs {
		delete(waiting, names.Key(pair.Giver))
	}
	for _, pair := range pairs {
		if key := names.Key(pair.Receiver); waiting[key] {
			list, waiting[key] = append(list, pair.Receiver), false
		}
	}
	return list
}

func (r *Draw) drawOrMend(ctx context.Context, problem *draw.Problem) (mended draw.Mended, err error) {
	if r.Keep == nil {
		mended.Result, err = problem.Draw(ctx, reckon.Seed(r.Seed))
		return mended, err
	}
	kept := r.kept()
	if !slices.ContainsFunc(kept, func(p draw.Pair) bool { return p.Giver != "" && p.Receiver != "" }) {
		return mended, fault.Missing("keep", "the draw to mend has no pairs")
	}
	if missing := r.onlyDrawn(kept); missing != nil && r.Keep[0].FromLinks {
		return mended, fault.Hint(fault.Missing("keep", "the links to mend have none for %s", names.List(missing)),
			"a mend gives only the links that changed: repeat %s for every file of links, the oldest first", message.Option("keep"))
	}
	if len(r.Keep) > 1 {
		kept = withoutLeavers(kept)
	}
	return problem.Mend(ctx, kept, reckon.Seed(r.Seed))
}

// Notes adds those about the draw to mend, in which a name may be spelled another way.
func (r *Draw) Notes() []message.Message {
	notes := append(r.DrawRules.Notes(), columnNotes(r.Keep)...)
	if r.Keep == nil {
		return notes
	}
	kept := r.kept()
	if gone := absent(kept, r.present()); gone != nil {
		notes = append(notes, message.New("in the draw to mend, but not on this list: %s", names.List(gone)))
	}
	before := map[string]bool{}
	for _, pair := range kept {
		before[names.Key(pair.Giver)] = true
	}
	var joined []string
	for _, person := range r.Roster.People {
		if !before[names.Key(person.Name)] {
			joined = append(joined, person.Name)
		}
	}
	if joined != nil {
		notes = append(notes, message.New("on this list, but not givers in the draw to mend: %s", names.List(joined)))
	}
	return notes
}
