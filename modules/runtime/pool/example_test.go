package pool_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

func Example() {
	type enemy struct{ health int }
	enemies, err := pool.New[enemy]("enemies", 2)
	if err != nil {
		log.Fatal(err)
	}
	weak, _ := enemies.Add(enemy{health: 1})
	enemies.Add(enemy{health: 5})
	enemies.Add(enemy{health: 9}) // refused

	for h, e := range enemies.All() {
		if e.health--; e.health == 0 {
			enemies.Free(h)
		}
	}
	fmt.Println(enemies.Alive(weak), enemies.Len(), enemies.Gauge().Stats().Refused)
	// Output: false 1 1
}
