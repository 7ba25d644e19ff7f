// Busy goroutines on small stacks that grow and move, with calls into C and a recovered fault.
package main

// static int twice(int n) { return 2 * n; }
import "C"
import "fmt"

func fibonacci(n int) int {
	if n < 2 {
		return int(C.twice(C.int(n))) / 2
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

func fault() (recovered bool) {
	defer func() { recovered = recover() != nil }()
	var nowhere *int
	return *nowhere == 0
}

func main() {
	results := make(chan int)
	for i := 0; i < 8; i++ {
		go func() { results <- fibonacci(27) }()
	}
	sum := 0
	for i := 0; i < 8; i++ {
		sum += <-results
	}
	fmt.Println(sum, fault())
}
