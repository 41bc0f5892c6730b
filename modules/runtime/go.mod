module github.com/hosanna-go/hosanna/modules/runtime

go 1.26.0

require (
	github.com/go-text/typesetting v0.3.5
	github.com/hosanna-go/hosanna/modules/loop v0.0.0-20270104212917-6bf4cbe22461
	github.com/stretchr/testify v1.12.1
	golang.org/x/image v0.49.0
	golang.org/x/sys v0.51.0
	golang.org/x/text v0.45.0
)

require go.yaml.in/yaml/v3 v3.0.5 // indirect
