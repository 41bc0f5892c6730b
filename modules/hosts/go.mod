module github.com/hosanna-go/hosanna/modules/hosts

go 1.26.0

require (
	github.com/ebitengine/oto/v3 v3.5.0
	github.com/ebitengine/purego v0.11.3
	github.com/hajimehoshi/ebiten/v2 v2.10.6
	github.com/hosanna-go/hosanna/modules/loop v0.0.0-20270104212917-6bf4cbe22461
	github.com/hosanna-go/hosanna/modules/runtime v0.0.0-20270105043217-542c83c673df
	github.com/stretchr/testify v1.12.1
	golang.org/x/sys v0.51.0
)

require (
	github.com/ebitengine/gomobile v0.0.0-20260820040257-d11f821a26a6 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/jfreymuth/pulse v0.1.3 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/image v0.49.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)
