module github.com/hosanna-go/hosanna/tools/targets

go 1.26.0

require (
	github.com/fsnotify/fsnotify v1.10.1
	github.com/magefile/mage v1.17.2
	github.com/stretchr/testify v1.12.1
)

require (
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/tools v0.54.0 // indirect
)

require (
	github.com/hosanna-go/hosanna/tools/gen v0.0.0-20270105043217-542c83c673df
	github.com/nfnt/resize v0.0.0-20180221191011-83c6a9932646 // indirect
	github.com/tc-hib/winres v0.3.1
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/image v0.49.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
)
