// Widgets shows every widget of package ui, the ready-made scenes and the transitions.
// Keys, a pad, the mouse and a finger all work it, in a window of any shape.
//
//	go run ./examples/widgets
package main

import (
	"github.com/hosanna-go/hosanna/examples/widgets/gallery"
	"github.com/hosanna-go/hosanna/modules/hosts"
)

func main() {
	hosts.Main(hosts.Config{Title: "Widgets", Width: 320, Height: 180, Widen: true}, new(gallery.Gallery).Setup)
}
