package pipe

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"sync"
	"time"

	"github.com/reckon/reckon/internal/message"
	"github.com/reckon/reckon/internal/service"
)

// The kinds of frame.
const (
	more   = 'm' // a piece of the answer
	last   = 'l' // its last piece
	failed = 'f' // a service.Failure, in place of the rest
)

const (
	frameSize = 64 << 10
	// While it works the process sends empty frames, since Python on Windows
	// notices Ctrl-C only between reads.
	heartbeat = 100 * time.Millisecond
)

// A frameWriter cuts answers into frames.
type frameWriter struct {
	mu      sync.Mutex
	out     io.Writer
	pending []byte
	beat    *time.Timer // nil between answers
}

func (w *frameWriter) begin() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.beat = time.AfterFunc(heartbeat, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.beat != nil {
			w.send(more)
			w.beat.Reset(heartbeat)
		}
	})
}

func (w *frameWriter) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.pending = append(w.pending, p...); len(w.pending) < frameSize {
		return len(p), nil
	}
	return len(p), w.send(more)
}

// end drops errors of writing: if the parent has gone, stdin ends too.
func (w *frameWriter) end(failure *service.Failure) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.beat.Stop()
	if w.beat = nil; failure == nil {
		w.send(last)
		return
	}
	w.send(more) // the lines of a stream so far are good
	w.pending, _ = json.Marshal(failure.In(message.Keys))
	w.send(failed)
}

func (w *frameWriter) send(kind byte) error {
	frame := binary.LittleEndian.AppendUint64([]byte{kind}, uint64(len(w.pending)))
	_, err := w.out.Write(append(frame, w.pending...))
	w.pending = w.pending[:0]
	return err
}
