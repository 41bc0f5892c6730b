package hook_test

import (
	"fmt"
	"reflect"

	"github.com/hosanna-go/hosanna/modules/runtime/hook"
)

type closer interface{ Close() error }

type door struct{}

func (door) Close() {}

func ExampleCheck() {
	fmt.Println(hook.Check[closer]("house", door{}, "Close() error",
		func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Close") }))
	// Output: house: (hook_test.door).Close would never be called; declare it as Close() error, or rename it
}
