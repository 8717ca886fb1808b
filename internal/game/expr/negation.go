package expr

// PerNegation is the effort of a negation. It is more than that of a whole tree
// without one, its extras included, so the fewest negations come first.
const PerNegation = 1 << 23

// Negation returns the tree −x.
func Negation(x *Node) Node { return JoinInOrder(Neg, x, nil, x.Value.Negated()) }

// Negations returns the number of negations in a tree, given the tree's effort.
func Negations(effort int32) int { return int(effort / PerNegation) }
