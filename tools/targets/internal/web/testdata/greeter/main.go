// Greeter has a template that calls a method, and no flags.
package main

import (
	"html/template"
	"log"
	"os"
)

type guest struct{}

// Name is reached only through the template.
func (guest) Name() string { return "a guest" }

func main() {
	if err := template.Must(template.New("").Parse("Hello, {{.Name}}\n")).Execute(os.Stdout, guest{}); err != nil {
		log.Fatal(err)
	}
}
