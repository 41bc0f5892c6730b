//go:build mage

package main

//mage:import
import _ "github.com/hosanna-go/hosanna/tools/targets"
