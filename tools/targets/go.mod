module github.com/hosanna-go/hosanna/tools/targets

go 1.26.0

require (
	github.com/magefile/mage v1.17.2
	github.com/stretchr/testify v1.12.1
)

require go.yaml.in/yaml/v3 v3.0.5 // indirect
