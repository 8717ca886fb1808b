package ntt

import (
	"context"
	"math/bits"

	"github.com/reckon/reckon/internal/parallel"
)

// A transform of length n splits a polynomial modulo x^n − 1 down a binary tree.
// Node k of a level holds it modulo x^2h − w², where w is the node's twiddle,
// and its children 2k and 2k+1 hold low + w·high and low − w·high: the same
// polynomial modulo x^h − w and x^h + w. At the bottom are single values, which
// multiply one by one, and the way back up undoes each split but for a factor 2.
//
// The nodes are independent of each other, so a product is taken depth first:
// down a node in all operands, multiply, and up again while it is in the cache.
// For an operand no longer than n/2, the split of the root is a mere copy.

// These sizes are in words. BenchmarkWrite in package bigcount finds no gain from a
// leafSize or a stripSize that is four times larger or smaller.
const (
	// A node of at most leafSize fits the first cache, with those of two more
	// operands, and is taken a level at a time.
	leafSize = 1 << 10
	// A node of at most taskSize is left to one worker, who is then not long
	// in seeing that the context has ended.
	taskSize = 1 << 20
	// A strip is the share of a longer loop that a worker takes at a time.
	stripSize = 1 << 12
)

// A convolution is the work of one Mul modulo one prime.
type convolution struct {
	kernels
	m        *modulus
	down, up *twiddles
	operands [][]uint64 // the shared factor, then those that become products
	buffers  []workspace
}

// A workspace belongs to one worker.
type workspace struct {
	// The twiddles of a pass, if they are not in the table.
	w    [leafSize / 4]uint64
	next [leafSize / 2]uint64
	// The shared factor, as doubles.multiply lays it out.
	wrapped []uint64
}

// A pass is one or two levels of the tree, over some nodes and some columns.
type pass struct {
	first, count  int // nodes
	size, radix   int // of each node
	column, width int
}

// passOver returns the pass over the whole of count nodes from first. Its radix
// leaves nodes whose size is a power of 4.
func passOver(first, count, size int) pass {
	levels := 2 - bits.TrailingZeros(uint(size))%2
	return pass{first, count, size, 1 << levels, 0, size >> levels}
}

func (p pass) children() pass { return passOver(p.first*p.radix, p.count*p.radix, p.stride()) }

func (p pass) stride() int { return p.size >> (p.radix / 2) }

// forward and inverse make a pass of radix 4, as all are but the one below the root.
func (c *convolution) forward(p pass, buffer *workspace) {
	w, next := c.twiddlesOf(p, c.down, buffer)
	for _, x := range c.operands {
		c.forward4(c.m, x[p.first*p.size+p.column:], p.size/4, p.width, w, next)
	}
}

func (c *convolution) inverse(p pass, buffer *workspace) {
	w, next := c.twiddlesOf(p, c.up, buffer)
	for _, x := range c.operands[1:] {
		c.inverse4(c.m, x[p.first*p.size+p.column:], p.size/4, p.width, w, next)
	}
}

func (c *convolution) twiddlesOf(p pass, t *twiddles, buffer *workspace) (w, next []uint64) {
	return t.of(c.kernels, c.m, p.first, p.count, buffer.w[:]), t.of(c.kernels, c.m, 2*p.first, 2*p.count, buffer.next[:])
}

// serial multiplies the nodes of p on one goroutine.
func (c *convolution) serial(p pass, buffer *workspace) {
	if p.count > 1 && p.count*p.size > leafSize {
		for node := range p.count {
			c.serial(passOver(p.first+node, 1, p.size), buffer)
		}
		return
	}
	if p.size == 4 {
		c.multiply(c, p, buffer)
		return
	}
	c.forward(p, buffer)
	c.serial(p.children(), buffer)
	c.inverse(p, buffer)
}

// byValues multiplies nodes of four words. A last pass splits them into single values, which times multiplies.
func (c *convolution) byValues(p pass, buffer *workspace, times func(m *modulus, x, y []uint64)) {
	c.forward(p, buffer)
	from, to := 4*p.first, 4*(p.first+p.count)
	for _, x := range c.operands[1:] {
		times(c.m, x[from:to], c.operands[0][from:to])
	}
	c.inverse(p, buffer)
}

// shared multiplies the nodes of p on all workers. They share the columns of
// each pass until there are nodes enough to share those instead.
func (c *convolution) shared(ctx context.Context, p pass) error {
	workers := len(c.buffers)
	if p.count*p.size <= 2*leafSize { // a short pass takes at least two nodes at a time
		c.serial(p, &c.buffers[0])
		return ctx.Err()
	}
	if p.size <= taskSize && (p.count >= 4*workers || p.size <= stripSize) {
		return parallel.Tasks(ctx, workers, p.count, func(worker, node int) {
			c.serial(passOver(p.first+node, 1, p.size), &c.buffers[worker])
		})
	}
	if err := c.inStrips(ctx, p, c.forward); err != nil {
		return err
	}
	if err := c.shared(ctx, p.children()); err != nil {
		return err
	}
	return c.inStrips(ctx, p, c.inverse)
}

func (c *convolution) inStrips(ctx context.Context, p pass, run func(pass, *workspace)) error {
	width := min(p.width, stripSize)
	strips := p.width / width
	return parallel.Tasks(ctx, len(c.buffers), p.count*strips, func(worker, task int) {
		run(pass{p.first + task/strips, 1, p.size, p.radix, task % strips * width, width}, &c.buffers[worker])
	})
}

// loadColumns fills columns from..to of both halves of x with the split of the
// root. The limbs are as long as x, or at most half as long.
func (c *convolution) loadColumns(x, limbs []uint64, from, to int) {
	low, high := x[:len(x)/2], x[len(x)/2:]
	if len(limbs) == len(x) {
		c.load(c.m, low[from:to], low[from:to], limbs[from:to])
		c.load(c.m, high[from:to], high[from:to], limbs[len(low):][from:to])
		c.forward2(c.m, x[from:], len(low), to-from, c.down.low[:1])
		return
	}
	end := max(from, min(to, len(limbs)))
	if from < end {
		c.load(c.m, low[from:end], high[from:end], limbs[from:end])
	}
	clear(low[end:to])
	clear(high[end:to])
}

// run leaves in each operand but the first its product with the first, given
// the limbs of each.
//
// The root's level and the pass below it go through all of memory, so they are
// taken together, a strip of columns at a time, while that is in the cache.
func (c *convolution) run(ctx context.Context, limbs [][]uint64) error {
	top := passOver(0, 2, len(c.operands[0])/2)
	if len(c.buffers) == 1 && top.size <= leafSize { // too short to be worth a task
		c.enter(top, limbs)
		c.serial(top.children(), &c.buffers[0])
		c.leave(top)
		return nil
	}
	width := min(top.width, stripSize)
	strip := func(task int) pass { return pass{0, 2, top.size, top.radix, task * width, width} }
	if err := parallel.Tasks(ctx, len(c.buffers), top.width/width, func(_, task int) { c.enter(strip(task), limbs) }); err != nil {
		return err
	}
	if err := c.shared(ctx, top.children()); err != nil {
		return err
	}
	return parallel.Tasks(ctx, len(c.buffers), top.width/width, func(_, task int) { c.leave(strip(task)) })
}

// rows calls do for the columns of a half that p touches, in as few runs as can be.
func (p pass) rows(do func(from, to int)) {
	stride := p.stride()
	if p.width == stride {
		do(0, p.size)
		return
	}
	for from := p.column; from < p.size; from += stride {
		do(from, from+p.width)
	}
}

// enter loads the columns of a pass over both halves, and makes that pass.
func (c *convolution) enter(p pass, limbs [][]uint64) {
	for i, x := range c.operands {
		p.rows(func(from, to int) { c.loadColumns(x, limbs[i], from, to) })
		if p.radix == 2 {
			c.forward2(c.m, x[p.column:], p.stride(), p.width, c.down.low[:2])
		} else {
			c.forward4(c.m, x[p.column:], p.stride(), p.width, c.down.low[:2], c.down.low[:4])
		}
	}
}

// leave undoes the pass that enter made, and the split of the root. If that pass has radix 2, one of radix 4 over the
// root undoes both.
func (c *convolution) leave(p pass) {
	for _, x := range c.operands[1:] {
		if p.radix == 2 {
			c.inverse4(c.m, x[p.column:], p.stride(), p.width, c.up.low[:1], c.up.low[:2])
			continue
		}
		c.inverse4(c.m, x[p.column:], p.stride(), p.width, c.up.low[:2], c.up.low[:4])
		p.rows(func(from, to int) { c.inverse2(c.m, x[from:], p.size, to-from, c.up.low[:1]) })
	}
}
