package naive

import (
	"math/big"
	"slices"
	"strings"
)

// A link is a term of a chain.
type link struct {
	tree     *Tree
	inverted bool
}

func chainOps(op byte) string {
	switch op {
	case '+', '-':
		return "+-"
	case '*', '/':
		return "*/"
	}
	return ""
}

func (t *Tree) links(ops string, inverted bool) []link {
	if t.Op == 'n' && chainOps(t.Left.Op) == ops {
		links := t.Left.links(ops, inverted != (ops == "+-"))
		if first := links[0].tree; ops == "*/" { // the sign of a product goes to its first factor
			links[0].tree = &Tree{Op: 'n', Left: first, Value: new(big.Rat).Neg(first.Value)}
		}
		return links
	}
	if chainOps(t.Op) != ops {
		return []link{{t, inverted}}
	}
	return append(t.Left.links(ops, inverted), t.Right.links(ops, inverted != (t.Op == ops[1]))...)
}

// Form returns a text that is the same for trees that are the same solution.
// Under negation a solution is also the same as its negative.
func (g Game) Form(t *Tree) string {
	sign, text := g.signedForm(t)
	if g.Negate {
		return text
	}
	return [...]string{"-", "±", "+"}[sign+1] + text
}

// signedForm writes the tree or its negative, whichever sorts first. The sign
// is 0 if the two are the same, as they are under negation for a 0 that is no sum.
func (g Game) signedForm(t *Tree) (sign int, text string) {
	switch t.Op {
	case 'n':
		sign, text = g.signedForm(t.Left)
		return -sign, text
	case '+', '-':
		return g.chainForm(t)
	case '*', '/':
		sign, text = g.chainForm(t)
	case 0:
		sign, text = 1, t.String()+strings.Repeat("'", t.Tiles-1)
	default:
		sign, text = g.atomForm(t)
	}
	if g.Negate && t.Value.Sign() == 0 {
		sign = 0
	}
	return sign, text
}

func (g Game) chainForm(t *Tree) (sign int, text string) {
	write := func(terms []string) string { return "(" + strings.Join(slices.Sorted(slices.Values(terms)), " ") + ")" }
	var terms, negated []string
	ops := chainOps(t.Op)
	sign = 1
	for _, l := range t.links(ops, false) {
		s, text := g.signedForm(l.tree)
		switch {
		case ops == "*/" && l.inverted:
			sign, terms = sign*s, append(terms, "/"+text)
		case ops == "*/":
			sign, terms = sign*s, append(terms, "*"+text)
		default:
			if l.inverted {
				s = -s
			}
			marks := [...]string{"-", "±", "+"}
			terms, negated = append(terms, marks[1+s]+text), append(negated, marks[1-s]+text)
		}
	}
	if ops == "*/" {
		return sign, write(terms)
	}
	return strings.Compare(write(negated), write(terms)), min(write(terms), write(negated))
}

// atomForm is signedForm for a power, a root or a factorial, whose operands' signs show in their values.
func (g Game) atomForm(t *Tree) (sign int, text string) {
	operand := func(x *Tree) string {
		if g.keepsInnerSigns {
			return g.Form(x)
		}
		_, text := g.signedForm(x)
		return text
	}
	if text = operand(t.Left) + string(t.Op); t.Right != nil {
		text += operand(t.Right) + t.Right.Value.RatString()
	}
	return t.Value.Sign() | 1, "[" + text + "]"
}

// Distinct returns the sorted forms of the trees, which must be all those for their values. Unless all tiles must be
// used, it leaves out the padded ones. A tree is padded along with any other that only rearranges its chains.
func (g Game) Distinct(trees []*Tree) []string {
	var forms []string
	solutions, padded := map[string]bool{}, map[string]bool{}
	for _, t := range trees {
		solutions[g.arrangement(t)] = true
	}
	isSolution := func(t *Tree) bool { return solutions[g.arrangement(t)] }
	for _, t := range trees {
		if !g.UseAll && (g.padded(t) || !g.InOrder && slices.ContainsFunc(g.withoutMinusOne(t), isSolution)) {
			padded[g.arrangement(t)] = true
		}
	}
	for _, t := range trees {
		if !padded[g.arrangement(t)] {
			forms = append(forms, g.Form(t))
		}
	}
	slices.Sort(forms)
	return slices.Compact(forms)
}

// arrangement returns a text that is the same for trees that only rearrange their chains, which a fixed order forbids.
// Unlike Form, it keeps the sign under a power, root or factorial: (3 − 0)² is padded, but (0 − 3)² is not.
func (g Game) arrangement(t *Tree) string {
	if g.InOrder {
		return t.String()
	}
	g.keepsInnerSigns = true
	return g.Form(t)
}

func (g Game) padded(t *Tree) bool {
	switch t.Op {
	case 0:
		return t.paddedNumber
	case 'r', '!', 'n':
		return g.padded(t.Left)
	case '^':
		return g.same(t.Value, t.Left.Value) || g.padded(t.Left) || g.padded(t.Right)
	}
	ops := chainOps(t.Op)
	links := t.links(ops, false)
	for _, l := range links {
		if g.padded(l.tree) {
			return true
		}
	}
	for mask := 1; mask < 1<<len(links)-1; mask++ {
		some, rest := choose(links, mask)
		if g.same(total(ops, some), total(ops, nil)) && g.write(ops, rest) != nil {
			return true
		}
	}
	return false
}

// withoutMinusOne returns the trees that t becomes if some factors that make −1 give way to a negation. Those
// factors are padding if the same solution can be written without either, as 5 − 3 can for (3 − 5) × (−1).
func (g Game) withoutMinusOne(t *Tree) (shorter []*Tree) {
	if t == nil {
		return nil
	}
	for _, left := range g.withoutMinusOne(t.Left) {
		shorter = append(shorter, &Tree{Op: t.Op, Left: left, Right: t.Right, Value: t.Value})
	}
	for _, right := range g.withoutMinusOne(t.Right) {
		shorter = append(shorter, &Tree{Op: t.Op, Left: t.Left, Right: right, Value: t.Value})
	}
	links := t.links("*/", false)
	for mask := 1; mask < 1<<len(links)-1; mask++ {
		some, rest := choose(links, mask)
		if left := g.write("*/", rest); left != nil && total("*/", some).RatString() == "-1" {
			shorter = append(shorter, &Tree{Op: 'n', Left: left, Value: t.Value})
		}
	}
	return shorter
}

func choose(links []link, mask int) (some, rest []link) {
	for i, l := range links {
		if mask>>i&1 == 1 {
			some = append(some, l)
		} else {
			rest = append(rest, l)
		}
	}
	return some, rest
}

// same reports whether two values are equal or, under negation, of equal size.
func (g Game) same(x, y *big.Rat) bool {
	return x.Cmp(y) == 0 || g.Negate && x.Cmp(new(big.Rat).Neg(y)) == 0
}

// total returns the value of some links of a chain.
func total(ops string, links []link) *big.Rat {
	v := big.NewRat(int64(strings.Count(ops, "*")), 1)
	for _, l := range links {
		op := ops[0]
		if l.inverted {
			op = ops[1]
		}
		v = operate(op, v, l.tree.Value)
	}
	return v
}

// write returns a legal tree of the links, or nil.
func (g Game) write(ops string, links []link) *Tree {
	if len(links) == 1 && !links[0].inverted {
		return links[0].tree
	}
	if len(links) == 1 && ops == "+-" && g.Negate {
		return &Tree{Op: 'n', Left: links[0].tree, Value: new(big.Rat).Neg(links[0].tree.Value)}
	}
	if len(links) == 1 && ops == "+-" && !g.InOrder {
		return g.negate(links[0].tree)
	}
	for mask := 1; mask < 1<<len(links)-1; mask++ {
		if g.InOrder && mask&(mask+1) != 0 {
			continue
		}
		left, right := choose(links, mask)
		for _, op := range []byte(ops) {
			if x, y := g.write(ops, left), g.write(ops, right); x != nil && y != nil && g.join(op, x, y) != nil {
				return g.join(op, x, y)
			}
			for i := range right {
				right[i].inverted = !right[i].inverted
			}
		}
	}
	return nil
}

// negate returns a legal tree for the negative of t, by turning a difference round; or nil.
func (g Game) negate(t *Tree) *Tree {
	switch {
	case chainOps(t.Op) == "":
		return nil
	case t.Op == '-':
		return g.join('-', t.Right, t.Left)
	}
	x, y := g.negate(t.Left), g.negate(t.Right)
	switch {
	case x != nil && t.Op == '+':
		return g.join('-', x, t.Right)
	case y != nil && t.Op == '+':
		return g.join('-', y, t.Left)
	case x != nil:
		return g.join(t.Op, x, t.Right)
	case y != nil:
		return g.join(t.Op, t.Left, y)
	}
	return nil
}
