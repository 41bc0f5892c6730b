package targets_test

import "github.com/hosanna-go/hosanna/tools/targets"

// A magefile does this in its init function.
func ExampleConfigure() {
	targets.Configure(targets.Config{
		Name:      "Space Rocks",
		Platforms: []string{"windows/amd64", "js/wasm"},
		Variants:  []targets.Variant{{Name: "lean", Tags: "omit_metrics", Omits: true}},
	})
}
