package numbers

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"testing"
)

func TestADealSurvivesJSON(t *testing.T) {
	for _, name := range []string{"countdown", "rl", "train"} {
		deals, _ := collect(t, named(t, name), 20, "json", &GenerateOptions{Unsolvable: 2, CountSolutions: true})
		text, err := json.Marshal(deals)
		var back []Deal
		if err = cmp.Or(err, json.Unmarshal(text, &back)); err != nil || len(back) != 20 || fmt.Sprintf("%+v", back) != fmt.Sprintf("%+v", deals) {
			t.Errorf("%s came back as %+v, %v", text, back, err)
		}
	}
}

func TestPuzzlesAndDealsFromJSON(t *testing.T) {
	const rules = `"use_all":true,"values":"rational"`
	const solution = `"solution":{"value":24,"expression":"8 * 3","tiles_used":2,"steps":["8 * 3 = 24"]}`
	const none = `"solution":null,"difficulty":0}`
	for text, want := range map[string]string{
		// A row of the command takes the rules that were set before.
		`{"nums":[3,8],"target":24,"expression":"8 * 3","tiles_used":2,"difficulty":0.1}`: `{"target":24,"tiles":[3,8],` + rules + "," + solution + `,"difficulty":0.1}`,
		`{"numbers":["1/3",0.5],"target":"5/6","use_all":false}`:                          `{"target":"5/6","tiles":["1/3","1/2"],"use_all":false,"values":"rational",` + none,
		// These two are as the last release wrote them.
		`{"Target":24,"Tiles":[3,8],"Rules":{"UseAll":true,"Values":"natural","Ops":"*","InOrder":true},"S` + solution[2:] + `,"Difficulty":0.1,"Solutions":1}`: `{"target":24,"tiles":[3,8],"use_all":true,"values":"natural","ops":"*","in_order":true,` + solution + `,"difficulty":0.1,"solutions":1}`,
		`{"Target":7,"Tiles":[1,2],"Rules":{"UseAll":true,"Values":"rational","Ops":""},"Denominators":[3,1,2]}`:                                                `{"target":"7/2","tiles":["1/3",2],` + rules + "," + none,

		`{"cards":[3,8],"target":24}`:                 "a puzzle needs a target, and its tiles under tiles, nums or numbers",
		`{"nums":[3,8]}`:                              "a puzzle needs a target, and its tiles under tiles, nums or numbers",
		`{"nums":[3],"tiles":[8],"target":24}`:        "the puzzle has more than one of tiles, nums and numbers",
		`{"Target":7,"Tiles":[1],"Denominators":[3]}`: "1 tiles and a target cannot have 1 denominators",
	} {
		d := Deal{Puzzle: Puzzle{Rules: rules24}}
		err := json.Unmarshal([]byte(text), &d)
		got, _ := json.Marshal(d)
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestALoneNegativeNumberKeepsItsSteps(t *testing.T) {
	for tile, steps := range map[int64]int{4: 1, -4: 0} {
		solution, _ := Solve(t.Context(), Puzzle{Target: -4, Tiles: []int64{tile}, Rules: rules24})
		text, _ := json.Marshal(solution)
		var back Solution
		if err := json.Unmarshal(text, &back); err != nil || back.String() != "-4" || len(back.Steps()) != steps {
			t.Errorf("%s came back with the steps %q, %v", text, back.Steps(), err)
		}
		var d Deal
		row := fmt.Sprintf(`{"nums":[%d],"target":-4,"expression":"-4","tiles_used":1}`, tile)
		if err := json.Unmarshal([]byte(row), &d); err != nil || len(d.Solution.Steps()) != steps {
			t.Errorf("%s came back with the steps %q, %v", row, d.Solution.Steps(), err)
		}
	}
}

func TestTheZeroPuzzleSurvivesJSON(t *testing.T) {
	written, _ := json.Marshal(Puzzle{})
	const released = `{"Target":0,"Tiles":null,"Rules":{"UseAll":false,"Values":"positive","Ops":""}}`
	for _, text := range []string{string(written), released} {
		p := Puzzle{Target: 1, Tiles: []int64{1}}
		if err := json.Unmarshal([]byte(text), &p); err != nil || !reflect.DeepEqual(p, Puzzle{}) {
			t.Errorf("%s came back as %+v, %v", text, p, err)
		}
	}
}

func TestAPuzzleWithFractionsCannotBeHalfChanged(t *testing.T) {
	p := NewPuzzle(Fraction{7, 2}, []Fraction{{7, 1}, {2, 1}}, rules24)
	p.Target = 5
	if _, err := Solve(t.Context(), p); err == nil {
		t.Error("one of two targets was solved for")
	}
}
