package service

import (
	"context"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service/typed"
	"github.com/reckon/reckon/internal/table/jsonl"
	"github.com/reckon/reckon/numbers"
)

// Check asks for the judgement of an answer.
type Check struct {
	Round
	Text    string
	Checker numbers.Checker
	Add     []string // in the order given, each once
}

// What can be added to a judgement.
const (
	AddCode    = "code"
	AddPoints  = "points"
	AddFoundIn = "found_in"
	AddSteps   = "steps"
)

// A CheckAnswer is the judgement of one answer.
type CheckAnswer struct {
	Verdict numbers.Verdict `json:"verdict"`
	Value   *string         `json:"value"` // null if the answer has none
	Reason  string          `json:"reason"`
	Code    string          `json:"code"`

	// These are absent while they are nil, and null where they point to nil.
	Points  **int           `json:"points,omitempty"`
	FoundIn **numbers.Place `json:"found_in,omitempty"`

	Steps JudgedSteps    `json:"steps,omitzero"`
	Start *Position      `json:"start,omitempty"` // with steps, if none of them is legal
	Notes []message.Said `json:"notes,omitempty"`
}

func (r *Check) Declare(o *Options) {
	r.Round.Declare(o)
	c := &r.Checker
	o.Text(&r.Text, "answer", "judge `TEXT`").Required()
	o.Func("notation", "read answers in `NOTATION`: standard (the default), loose or strict", func(text string) error {
		return c.Notation.UnmarshalText([]byte(text))
	})
	o.Switch(&c.Extract, "extract", `the text is a model's reply: judge its last <answer> tag or \boxed{}`)
	Value(o, &c.After, "after", "count only what follows the last `TEXT` of a reply, such as '</think>'", someText)
	o.List("fallback", "where a reply has no complete tag or box, try `LIST`: open-tag, line", CommaWords, func(words []string) error {
		for _, word := range words {
			c.Fallback = append(c.Fallback, numbers.Place(strings.ReplaceAll(word, "_", "-")))
		}
		return nil
	}).Repeated()
	Value(o, &c.Abstain, "abstain", "the answer `TEXT` is correct if the puzzle has no exact solution", someText)
	o.List("add", "add the keys or columns in `LIST`: code, points, found_in, steps", CommaWords, r.readAdd).Repeated()
	o.Then(func() error { return c.Validate() })
}

// CommaWords cuts up a list such as "points,steps".
func CommaWords(text string) []string {
	return strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " ")))
}

// someText refuses empty text, which is most often a shell variable that was never set.
func someText(of typed.Subject, text string) (string, error) {
	if text == "" {
		return "", fault.Missing(of.Field, "%s is empty", of.Name)
	}
	return text, nil
}

func (r *Check) readAdd(words []string) error {
	for _, word := range words {
		switch name := strings.ReplaceAll(word, "-", "_"); {
		case !slices.Contains([]string{AddCode, AddPoints, AddFoundIn, AddSteps}, name):
			return fault.Hint(fault.Unknown("add", "check cannot add %s", fault.Quote(word)), "choose from code, points, found_in and steps")
		case !r.adds(name):
			r.Add = append(r.Add, name)
		}
	}
	return nil
}

func (r *Check) adds(name string) bool { return slices.Contains(r.Add, name) }

func (r *Check) Admit() (Cost, error) {
	cost, rules := costOf(len(r.Text), 16<<10, math.MaxInt), r.Puzzle.Rules
	if r.Checker.Abstain != "" {
		cost = max(cost, costOfSearch(len(r.Puzzle.Tiles)))
	}
	if (r.Checker.Abstain != "" || r.adds(AddSteps)) && (rules.With != 0 || rules.InOrder) {
		cost = max(cost, Medium)
	}
	return cost, nil
}

func (r *Check) Answer(ctx context.Context, w io.Writer) error { return answerWith(ctx, w, r.Run) }

// Run judges the answer.
func (r *Check) Run(ctx context.Context) (CheckAnswer, error) {
	j, steps, err := r.Judge(ctx, r.Puzzle, r.Text)
	if err != nil {
		return CheckAnswer{}, err
	}
	answer := CheckAnswer{Verdict: j.Verdict, Value: unlessZero(j.Value), Reason: j.Reason, Code: j.Code, Steps: steps}
	if j.Verdict != numbers.Correct {
		answer.Notes = r.slips()
	}
	if points, scored := r.Game.Points(j); scored {
		answer.Points = new(&points)
	} else if r.adds(AddPoints) {
		answer.Points = new(*int)
	}
	if r.adds(AddFoundIn) {
		answer.FoundIn = new(unlessZero(j.FoundIn))
	}
	if r.adds(AddSteps) && (len(steps) == 0 || !steps[0].Legal) {
		start, err := r.Puzzle.Start(ctx)
		answer.Start = (*Position)(&start)
		return answer, err
	}
	return answer, nil
}

func unlessZero[T ~string](text T) *T {
	if text == "" {
		return nil
	}
	return &text
}

// Judge judges any answer as this one is to be judged. The steps are nil just
// where they were not asked for.
func (r *Check) Judge(ctx context.Context, p numbers.Puzzle, text string) (numbers.Judgement, JudgedSteps, error) {
	if !r.adds(AddSteps) {
		j, err := r.Checker.Check(ctx, p, text)
		return j, nil, err
	}
	j, steps, err := r.Checker.CheckSteps(ctx, p, text)
	if steps == nil {
		steps = JudgedSteps{}
	}
	return j, steps, err
}

// JudgedSteps write their own JSON, as reflection would take longer than judging them.
type JudgedSteps []numbers.JudgedStep

// StepsLike has every part that the JSON of steps can have.
const StepsLike = `[{"step":"","legal":true,"left":[""],"solvable":true,"next":"","code":"","reason":""}]`

// MarshalJSON implements json.Marshaler.
func (steps JudgedSteps) MarshalJSON() ([]byte, error) {
	text := append(make([]byte, 0, 128*len(steps)), '[')
	for i, step := range steps {
		if i > 0 {
			text = append(text, ',')
		}
		text = jsonl.AppendString(append(text, `{"step":`...), step.Step)
		text = strconv.AppendBool(append(text, `,"legal":`...), step.Legal)
		text = Position(step.Position).appendMembers(append(text, ','))
		if !step.Legal {
			text = jsonl.AppendString(append(text, `,"code":`...), step.Code)
			text = jsonl.AppendString(append(text, `,"reason":`...), step.Reason)
		}
		text = append(text, '}')
	}
	return append(text, ']'), nil
}

// A Position has null in JSON for what is not known.
type Position numbers.Position

// MarshalJSON implements json.Marshaler.
func (p Position) MarshalJSON() ([]byte, error) {
	return append(p.appendMembers([]byte("{")), '}'), nil
}

func (p Position) appendMembers(text []byte) []byte {
	if text = append(text, `"left":`...); p.Left == nil {
		text = append(text, "null"...)
	} else {
		text = append(text, '[')
		for _, number := range p.Left {
			text = append(jsonl.AppendString(text, number), ',')
		}
		text[len(text)-1] = ']'
	}
	if text = append(text, `,"solvable":`...); p.Searched {
		text = strconv.AppendBool(text, p.Solvable)
	} else {
		text = append(text, "null"...)
	}
	if text = append(text, `,"next":`...); p.Next == "" {
		return append(text, "null"...)
	}
	return jsonl.AppendString(text, p.Next)
}
