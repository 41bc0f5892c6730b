module github.com/hosanna-go/hosanna

go 1.26.0

require (
	github.com/magefile/mage v1.17.2 // indirect
	github.com/stretchr/testify v1.12.1 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/mod v0.44.0 // indirect
)

tool github.com/magefile/mage
