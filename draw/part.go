package draw

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
)

// A part is a pool that does not fall into smaller ones, and that no quick
// argument has shown to be impossible.
type part struct {
	*pool
	matching *matching // full, but it may break a rule about cycles
	blocks   []block   // of the matching, if that is of one each
}

// divide returns the parts of every pool.
func (p *Problem) divide(ctx context.Context) (parts []part, err error) {
	for _, pool := range p.pools {
		more, err := pool.divide(ctx)
		if err != nil {
			return nil, err
		}
		parts = append(parts, more...)
	}
	return parts, nil
}

// divide splits the pool into parts that can be drawn independently.
func (p *pool) divide(ctx context.Context) ([]part, error) {
	m, err := p.match(ctx)
	if err != nil {
		return nil, err
	}
	var blocks []block
	if p.rules.each > 1 {
		if m, err = p.matchSeveral(ctx); err != nil {
			return nil, err
		}
	} else {
		blocks = m.blocks()
		if circles := circles(blocks, m.n); len(circles) > 1 {
			return p.divideInto(ctx, circles)
		}
	}
	if p.rules.noMutual {
		err = p.checkPartners(ctx)
	}
	if p.rules.singleLoop && err == nil {
		err = p.checkLinks()
	}
	return []part{{p, m, blocks}}, err
}

func (p *pool) divideInto(ctx context.Context, circles [][]int) (parts []part, err error) {
	// Small parts come first: they are always settled, so one that is impossible
	// is reported before a large one can give up.
	slices.SortStableFunc(circles, func(a, b []int) int { return len(a) - len(b) })
	if p.rules.singleLoop {
		return nil, impossible("%s can draw only among themselves, so no loop takes in everyone", p.list(circles[0]))
	}
	for _, circle := range circles {
		smaller := &pool{graph: p.graph.among(circle), rules: p.rules}
		for _, i := range circle {
			smaller.people = append(smaller.people, p.people[i])
		}
		more, err := smaller.divide(ctx)
		if err != nil {
			return nil, err
		}
		parts = append(parts, more...)
	}
	return parts, nil
}

// restrictsCycles reports whether a full matching can fail to be a valid draw.
func (r rules) restrictsCycles() bool { return r.noMutual || r.singleLoop }

// tabled reports whether the part is small enough for a cycleTable to settle it.
func (p part) tabled() bool {
	return p.rules.restrictsCycles() && p.rules.each == 1 && p.graph.n <= maxTabled
}

// draw returns rules.each receivers for each giver in turn, by the first method
// that works. Each exact method is uniform given that it succeeds, and whether
// it is tried depends only on earlier failures, so the mixture is uniform too.
func (p part) draw(ctx context.Context, random *rand.Rand) (gives []int, uniform bool, err error) {
	gives, err = p.sample(ctx, random)
	if !errors.Is(err, errTooTight) {
		return gives, true, err
	}
	if p.tabled() {
		table, err := p.cycleTable(ctx)
		if err != nil {
			return nil, false, err
		}
		return table.sample(random), true, nil
	}
	if err := p.find(ctx, random); err != nil {
		return nil, false, err
	}
	err = p.matching.mix(ctx, random, p.rules)
	return slices.Concat(p.matching.gives...), false, err
}

func (p part) check(ctx context.Context) (err error) {
	switch {
	case p.tabled():
		_, err = p.cycleTable(ctx)
	case p.rules.restrictsCycles():
		err = p.find(ctx, rand.New(rand.NewPCG(0, 0)))
	}
	return err
}

// cycleTable returns a table with at least one draw in it.
func (p part) cycleTable(ctx context.Context) (*cycleTable, error) {
	table, err := newCycleTable(ctx, p.graph, p.rules)
	if err == nil && table.count() == 0 {
		err = p.exhausted()
	}
	return table, err
}
