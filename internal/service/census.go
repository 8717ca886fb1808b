package service

import (
	"context"
	"io"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/service/typed"
	"github.com/reckon/reckon/numbers"
)

// Census asks for every hand of a game against every target.
type Census struct {
	numbers.CensusOptions
	Game numbers.Game
}

func (r *Census) Declare(o *Options) {
	declareGame(o, &r.Game)
	declareTargets(o, &r.Game)
	declareSize(o, &r.Game)
	declarePool(o, &r.Game)
	o.Func("shard", "do only part `I/N` of the work, for census merge to join", r.parseShard)
}

func (r *Census) parseShard(text string) error {
	index, count, _ := strings.Cut(typed.Plain(text), "/")
	var indexErr, countErr error
	r.Shard, indexErr = typed.Int(typed.Subject{}, index)
	r.Shards, countErr = typed.Int(typed.Subject{}, count)
	if indexErr != nil || countErr != nil || r.Shards < 1 {
		return fault.Hint(fault.Malformed("shard", "%s is not a shard", fault.Quote(text)), "the second of eight parts is 2/8")
	}
	return nil
}

func (r *Census) Admit() (Cost, error) { return Large, admitTargets(r.Game) }

func (r *Census) Answer(ctx context.Context, w io.Writer) error { return answerWith(ctx, w, r.Run) }

// Run takes the census.
func (r *Census) Run(ctx context.Context) (*CensusAnswer, error) {
	result, err := numbers.Census(ctx, r.Game, &r.CensusOptions)
	if err != nil {
		return nil, err
	}
	answer := newCensusAnswer(newCensusGame(r.Game), result)
	if r.Shards > 0 {
		answer.Shard = &Shard{r.Shard, r.Shards}
	}
	return answer, nil
}
