//go:build tools

package project

// No build has this file, but go mod tidy reads it. So a project that imports the
// targets requires the generator too, and Gen can run it there.
import _ "github.com/hosanna-go/hosanna/tools/gen"
