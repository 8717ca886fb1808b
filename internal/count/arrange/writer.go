package arrange

import (
	"cmp"
	"context"
	"io"
	"slices"
)

// WriteAll writes the lines of a walk, up to limit of them. Each write is of whole lines.
func (f *Format) WriteAll(ctx context.Context, to io.Writer, walk Walk, limit int64) error {
	labels, form := walk.labels(), &textForm{Format: f, width: f.widest() + len(f.Between)}
	b := newBlocks(walk, form, (maxTailText-len(f.After))/max(form.width, 1))
	w := &lineWriter{ctx: ctx, to: to}

	head := append(make([]byte, 0, f.roomFor(labels)+overrun), f.Before...)
	starts := make([]int, len(labels)+1) // where each place begins in head
	for starts[0] = len(head); b.more && limit > 0; {
		head = head[:starts[b.changed]]
		for place := b.changed; place < len(b.head); place++ {
			head = f.appendLabel(head, labels[place], place == len(labels)-1)
			starts[place+1] = len(head)
		}
		head = slices.Grow(head, overrun)
		stride := b.stride
		tails, count := b.take()
		count = int(min(int64(count), limit))
		if err := w.write(head, tails[:count*stride], stride); err != nil {
			return err
		}
		limit -= int64(count)
	}
	return w.flush()
}

// A textForm makes the tails of a printed listing. A tail is one byte that holds its length, and then its text.
type textForm struct {
	*Format
	width   int    // the most that one place takes
	singles []byte // the one-place tail of each label, from 0 up to the highest that was needed
}

const (
	maxTailText = 64      // bytes
	maxSingles  = 100_000 // the tails of higher numbers are made anew each time
)

func (f *textForm) stride(places int) int { return 1 + places*f.width + len(f.After) }

func (f *textForm) set(tail []byte, labels []int) {
	tail[0] = byte(len(f.appendTail(tail[1:1], labels)))
}

func (f *textForm) each(room []byte, labels []int) []byte {
	stride, least, most := f.stride(1), labels[0], labels[len(labels)-1]
	if least >= maxSingles && f.Names == nil {
		f.setNumbers(room, labels)
		return room
	}
	for end := len(f.singles); end <= most*stride; end += stride {
		f.singles = slices.Grow(f.singles, stride+overrun)[:end+stride]
		f.set(f.singles[end:], []int{end / stride})
	}
	if most-least == len(labels)-1 {
		return f.singles[least*stride : (most+1)*stride]
	}
	for i, label := range labels {
		if stride <= piece {
			copyPiece(room, i*stride, f.singles, label*stride)
		} else {
			copy(room[i*stride:], f.singles[label*stride:][:stride])
		}
	}
	return room
}

// setNumbers fills room with the one-place tails of large numbers. It formats one number in a hundred,
// and copies that for the others, which differ only in their last two digits.
func (f *textForm) setNumbers(room []byte, labels []int) {
	var model [2 * piece]byte
	stride, lastDigit, hundreds, nextHundreds := f.stride(1), 0, 0, 0
	for i, label := range labels {
		number, tail := label+1, (*[2 * piece]byte)(room[i*stride:][:2*piece])
		if number >= nextHundreds {
			f.set(model[:], labels[i:i+1])
			lastDigit, hundreds = int(model[0])-len(f.After), number-number%100
			nextHundreds = hundreds + 100
		}
		copyPiece(tail[:], 0, model[:], 0)
		copyPiece(tail[:], piece, model[:], piece)
		rest := byte(number - hundreds)
		tail[lastDigit-1], tail[lastDigit] = '0'+rest/10, '0'+rest%10
	}
}

// A piece is as many bytes as the compiler copies with one load and one store. Short texts are
// copied as whole pieces, and what comes next overwrites the surplus.
const piece = 16

func copyPiece(to []byte, at int, from []byte, start int) {
	*(*[piece]byte)(to[at : at+piece]) = *(*[piece]byte)(from[start : start+piece])
}

// chunkSize is the most that is written at a time, unless one line is longer. It is a power of two.
// Most of the time of a listing into a file is the system's, and smaller writes add to it; see the
// workload list-word.
const chunkSize = 256 << 10

// A lineWriter gathers lines into chunks.
type lineWriter struct {
	ctx   context.Context
	to    io.Writer
	used  int
	chunk [chunkSize + 2*piece]byte
}

// write writes head with each of the tails.
func (w *lineWriter) write(head, tails []byte, stride int) (err error) {
	for err == nil {
		if tails = w.fill(head, tails, stride); len(tails) == 0 {
			break
		} else if w.used > 0 {
			err = w.flush()
		} else { // the line is longer than a chunk
			err = w.send(append(head, tails[1:1+tails[0]]...))
			tails = tails[stride:]
		}
	}
	return err
}

// fill adds lines while the chunk has room, and returns the tails that are left.
func (w *lineWriter) fill(head, tails []byte, stride int) []byte {
	used, lastStart, i := w.used, chunkSize-len(head)-stride, 0
	if len(head) > 2*piece || stride > 2*piece { // too long for the loop below, which copies whole pieces
		for ; i < len(tails) && used <= lastStart; i += stride {
			used += copy(w.chunk[used:], head)
			used += copy(w.chunk[used:], tails[i+1:][:tails[i]])
		}
	}
	for start := (*[2 * piece]byte)(head[:2*piece]); i < len(tails) && used <= lastStart; i += stride {
		const mask = chunkSize - 1 // it changes no index, but spares the compiler a check
		line, end := (*[2 * piece]byte)(w.chunk[used&mask:]), (*[2 * piece]byte)(w.chunk[(used+len(head))&mask:])
		tail := (*[1 + 2*piece]byte)(tails[i : i+1+2*piece])
		used += len(head) + int(tail[0])
		if copyPiece(line[:], 0, start[:], 0); len(head) > piece {
			copyPiece(line[:], piece, start[:], piece)
		}
		if copyPiece(end[:], 0, tail[1:], 0); stride > 1+piece {
			copyPiece(end[:], piece, tail[1:], piece)
		}
	}
	w.used = used
	return tails[i:]
}

func (w *lineWriter) flush() error {
	chunk := w.chunk[:w.used]
	w.used = 0
	return w.send(chunk)
}

func (w *lineWriter) send(lines []byte) error {
	_, err := w.to.Write(lines)
	return cmp.Or(err, w.ctx.Err())
}
