module github.com/hosanna-go/hosanna/modules/hs2d

go 1.26.0

require (
	github.com/hajimehoshi/go-mp3 v0.3.4
	github.com/hosanna-go/hosanna/modules/loop v0.0.0-20270104212917-6bf4cbe22461
	github.com/hosanna-go/hosanna/modules/runtime v0.0.0-20270105043217-542c83c673df
	github.com/jfreymuth/vorbis v1.0.2
	github.com/klauspost/compress v1.21.0
	github.com/mewkiz/flac v1.0.14
	github.com/pion/opus v0.2.0
	github.com/stretchr/testify v1.12.1
	github.com/tphakala/go-wav v1.1.1
	golang.org/x/image v0.49.0
	golang.org/x/text v0.45.0
)

require (
	github.com/icza/bitio v1.1.0 // indirect
	github.com/mewkiz/pkg v0.0.0-20250417130911-3f050ff8c56d // indirect
	github.com/mewpkg/term v0.0.0-20241026122259-37a80af23985 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/sys v0.51.0 // indirect
)
