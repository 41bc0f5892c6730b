package main

import "fmt"

//go:generate go tool gen stubs
//hosanna:guard Dev hosanna_dev

func main() {
	lives := 3 - damage(1)
	if Dev {
		trace(fmt.Sprint("lives after a hit: ", lives))
	}
	fmt.Println(lives)
}
