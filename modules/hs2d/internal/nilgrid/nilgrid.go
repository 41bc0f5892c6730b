// Package nilgrid finds a collision grid that is used before it has been made.
package nilgrid

import (
	"fmt"
	"reflect"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
)

// Check returns an error if grid holds a nil pointer, which is not equal to nil. The
// error begins with name.
func Check(name string, grid collision.Grid) error {
	if v := reflect.ValueOf(grid); v.Kind() == reflect.Pointer && v.IsNil() {
		return fmt.Errorf("%s is a nil %T; make the grid first", name, grid)
	}
	return nil
}
