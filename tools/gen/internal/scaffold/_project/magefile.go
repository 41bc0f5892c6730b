//go:build mage

// Run a target with go tool mage TARGET.
package main

//mage:import
import "github.com/hosanna-go/hosanna/tools/targets"

func init() {
	targets.Configure(targets.Config{Name: "Firefly"})
}
