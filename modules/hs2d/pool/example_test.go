package pool_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
)

func ExampleNew() {
	quests, err := pool.New[string]("quests", 8)
	if err != nil {
		log.Fatal(err)
	}
	first, _ := quests.Add("find the key")
	quests.Free(first)
	second, _ := quests.Add("open the door")
	fmt.Println(quests.Alive(first), *quests.Get(second))
	// Output: false open the door
}
