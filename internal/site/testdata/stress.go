// Stress makes the runtime walk its stacks in every way: to grow them, to collect garbage, and to recover.
package main

import "runtime"

func descend(depth int, sum *int) {
	own := []int{depth}
	defer func(kept *[]int) { *sum += (*kept)[0] }(&own)
	if depth == 0 {
		runtime.GC()
		_ = own[len(own)+depth]
	}
	descend(depth-1, sum)
}

func main() {
	sum := 0
	defer func() {
		pc, file, line, _ := runtime.Caller(0)
		println(recover() != nil, sum, runtime.FuncForPC(pc).Name(), file, line)
	}()
	descend(1000, &sum)
}
