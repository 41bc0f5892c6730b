package runtime_test

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"log"
	"strconv"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
)

// newEnv stands in for the Env that a host passes to a game's setup function.
func newEnv() *runtime.Env {
	env, err := runtime.NewDetachedEnv(image.Pt(320, 180), 1)
	if err != nil {
		log.Fatal(err)
	}
	return env
}

func ExampleEnv_timers() {
	env := newEnv()

	_, err := env.Timers.After(30*time.Second, func() {
		fmt.Println("the demo is over")
		env.Quit(nil)
	})
	if err != nil {
		log.Fatal(err)
	}

	env.Timers.Tick(time.Minute) // a host does this in every tick
	fmt.Println(env.Quitting())
	// Output:
	// the demo is over
	// true
}

func ExampleEnv_store() {
	env := newEnv()
	for _, score := range []int{1250, 300} {
		best := 0
		data, err := env.Store.Load("best")
		if err == nil {
			best, err = strconv.Atoi(string(data))
		} else if errors.Is(err, fs.ErrNotExist) {
			err = nil // nothing has been saved yet
		}
		if err == nil && score > best {
			err = env.Store.Save("best", []byte(strconv.Itoa(score)))
		}
		fmt.Println(best, err)
	}
	// Output:
	// 0 <nil>
	// 1250 <nil>
}
