package numbers

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/reckon/reckon/internal/fault"
	"github.com/reckon/reckon/internal/game"
	"github.com/reckon/reckon/internal/game/expr"
)

// puzzleJSON has the keys of a request to the API.
type puzzleJSON struct {
	Target  *Fraction  `json:"target"`
	Tiles   []Fraction `json:"tiles"`
	UseAll  bool       `json:"use_all"`
	Values  Values     `json:"values"`
	Ops     string     `json:"ops,omitzero"`
	With    Extras     `json:"with,omitzero"`
	InOrder bool       `json:"in_order,omitzero"`
	Negate  *bool      `json:"negate,omitzero"` // nil for the default
}

func (p Puzzle) toJSON() puzzleJSON {
	target, tiles := p.Numbers()
	r := p.Rules
	out := puzzleJSON{&target, tiles, r.UseAll, r.Values, r.Ops, r.With, r.InOrder, nil}
	if r.NoNegation {
		out.Negate = new(false)
	}
	return out
}

// MarshalJSON returns an object with the keys of a request to the API: target, tiles,
// use_all, values and so on.
func (p Puzzle) MarshalJSON() ([]byte, error) { return json.Marshal(p.toJSON()) }

// UnmarshalJSON reads what MarshalJSON writes, or a row of a data set, which may have
// its tiles under nums or numbers. Rules that the object does not name stay as they
// were, so set those of the game first. An object without tiles or a target is refused.
func (p *Puzzle) UnmarshalJSON(data []byte) error {
	var in struct {
		puzzleJSON
		Nums, Numbers []Fraction
		// An earlier release stored the rules apart, and the denominators of the tiles and then of the target.
		Rules        *Rules
		Denominators []int64
	}
	in.puzzleJSON = Puzzle{Rules: p.Rules}.toJSON()
	in.Target, in.Tiles = nil, []Fraction{}
	if err := json.Unmarshal(data, &in); err != nil || string(data) == "null" {
		return err
	}
	tiles := slices.Concat(in.Tiles, in.Nums, in.Numbers)
	switch {
	case len(tiles) == 0 && in.Tiles == nil && in.Target != nil: // the zero Puzzle is stored with null for its tiles
	case len(tiles) == 0 || in.Target == nil:
		return fault.Missing("tiles", "a puzzle needs a target, and its tiles under tiles, nums or numbers")
	case len(tiles) > max(len(in.Tiles), len(in.Nums), len(in.Numbers)):
		return fault.Ambiguous("tiles", "the puzzle has more than one of tiles, nums and numbers")
	case len(in.Denominators) == len(tiles)+1:
		for i := range tiles {
			tiles[i].Den = in.Denominators[i]
		}
		in.Target.Den = in.Denominators[len(tiles)]
	case len(in.Denominators) > 0:
		return fault.Invalid("tiles", "%d tiles and a target cannot have %d denominators", len(tiles), len(in.Denominators))
	}
	rules := cmp.Or(in.Rules, &Rules{in.UseAll, in.Values, in.Ops, in.With, in.InOrder, in.Negate != nil && !*in.Negate})
	*p = NewPuzzle(*in.Target, tiles, *rules)
	return nil
}

// dealJSON is what a deal has beside its puzzle.
type dealJSON struct {
	Solution   Solution `json:"solution"`
	Difficulty float64  `json:"difficulty"`
	Solutions  int      `json:"solutions,omitempty"`
}

// MarshalJSON returns the keys of the puzzle, and solution, difficulty and solutions.
func (d Deal) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		puzzleJSON
		dealJSON
	}{d.toJSON(), dealJSON{d.Solution, d.Difficulty, d.Solutions}})
}

// UnmarshalJSON reads what MarshalJSON writes, or a row that the command generated.
func (d *Deal) UnmarshalJSON(data []byte) error {
	var in struct {
		dealJSON
		solutionJSON // a row has the solution's keys itself, all but its value
	}
	if err := cmp.Or(d.Puzzle.UnmarshalJSON(data), json.Unmarshal(data, &in)); err != nil || string(data) == "null" {
		return err
	}
	d.Solution, d.Difficulty, d.Solutions = in.Solution, in.Difficulty, in.Solutions
	if in.Expression == "" {
		return nil
	}
	target, tiles := d.Numbers()
	in.Value = target
	return d.Solution.read(in.solutionJSON, !slices.Contains(tiles, target))
}

type solutionJSON struct {
	Value      Fraction `json:"value"`
	Expression string   `json:"expression"`
	TilesUsed  int      `json:"tiles_used"`
	Steps      []string `json:"steps"`
}

// MarshalJSON returns the object that the command prints for a solution, with the
// keys value, expression, tiles_used and steps; or null for the zero Solution.
func (s Solution) MarshalJSON() ([]byte, error) {
	if s.found.Tree == nil {
		return []byte("null"), nil
	}
	return json.Marshal(solutionJSON{s.Value(), s.String(), s.TilesUsed(), s.Steps()})
}

// UnmarshalJSON reads what MarshalJSON writes, and works the expression again.
// An empty object is the zero Solution.
func (s *Solution) UnmarshalJSON(data []byte) error {
	var stored solutionJSON
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	return s.read(stored, len(stored.Steps) > 0)
}

// read works a stored expression again. A lone -4 may be a negative tile or the negation
// of a 4, so the caller says whether the solution has a step.
func (s *Solution) read(stored solutionJSON, hasStep bool) error {
	if stored.Expression == "" && stored.TilesUsed == 0 && stored.Value == (Fraction{}) {
		*s = Solution{}
		return nil
	}
	switch tree := expr.Parse(stored.Expression); {
	case tree == nil:
		return fault.Malformed("expression", "%s is not the expression of a solution", fault.Quote(stored.Expression))
	case Fraction(tree.Value) != stored.Value:
		return fault.Invalid("value", "the value of %s is %v, which is not the one stored", fault.Quote(stored.Expression), tree.Value)
	case stored.TilesUsed < int(tree.Tiles) || stored.TilesUsed > expr.MaxTreeTiles:
		return fault.Invalid("tiles_used", "%s cannot use %d tiles", fault.Quote(stored.Expression), stored.TilesUsed)
	default:
		if hasStep && tree.Left == nil && tree.Value.Num < 0 && tree.Value.Den == 1 {
			tree = new(expr.Negation(new(expr.Tile(tree.Value.Negated()))))
		}
		tree.Tiles = uint8(stored.TilesUsed) // 44 may be one tile or two
		*s = Solution{game.Solution{Tree: tree, InOrder: true}}
		return nil
	}
}
