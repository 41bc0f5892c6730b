module github.com/hosanna-go/hosanna

go 1.26.0

require (
	github.com/magefile/mage v1.17.2
	github.com/stretchr/testify v1.12.1
	golang.org/x/mod v0.44.0
)

require go.yaml.in/yaml/v3 v3.0.5 // indirect

tool github.com/magefile/mage
