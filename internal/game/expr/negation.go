package expr

// PerNegation is the effort of a negation. It is more than that of a whole tree
// without one, its extras included, so the fewest negations come first.
const PerNegation = 1 << 20

// Negation returns the tree −x.
func Negation(x *Node) Node { return JoinInOrder(Neg, x, nil, x.Value.Negated()) }

// Negations returns how many negations a tree of some effort has.
func Negations(effort int32) int { return int(effort / PerNegation) }
