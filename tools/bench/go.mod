module github.com/hosanna-go/hosanna/tools/bench

go 1.26.0

require (
	github.com/ebitengine/purego v0.11.3
	github.com/hajimehoshi/ebiten/v2 v2.10.6
	github.com/hosanna-go/hosanna/modules/hosts v0.0.0-20270105043217-542c83c673df
	github.com/hosanna-go/hosanna/modules/hs2d v0.0.0-20270105095453-afa0ab033098
	github.com/hosanna-go/hosanna/modules/loop v0.0.0-20270104212917-6bf4cbe22461
	github.com/hosanna-go/hosanna/modules/runtime v0.0.0-20270105043217-542c83c673df
	github.com/jakecoffman/cp/v2 v2.4.0
	github.com/stretchr/testify v1.12.1
	golang.org/x/image v0.49.0
)

require (
	github.com/icza/bitio v1.1.0 // indirect
	github.com/mewkiz/flac v1.0.14 // indirect
	github.com/mewkiz/pkg v0.0.0-20250417130911-3f050ff8c56d // indirect
	github.com/mewpkg/term v0.0.0-20241026122259-37a80af23985 // indirect
	github.com/pion/opus v0.2.0 // indirect
)

require (
	github.com/ebitengine/gomobile v0.0.0-20260820040257-d11f821a26a6 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/oto/v3 v3.5.0 // indirect
	github.com/go-text/typesetting v0.3.5 // indirect
	github.com/hajimehoshi/go-mp3 v0.3.4 // indirect
	github.com/hosanna-go/hosanna/examples v0.0.0-20270104232145-61c7a853424e
	github.com/jfreymuth/pulse v0.1.3 // indirect
	github.com/jfreymuth/vorbis v1.0.2 // indirect
	github.com/klauspost/compress v1.21.0 // indirect
	github.com/tphakala/go-wav v1.1.1 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)
