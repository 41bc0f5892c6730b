module github.com/hosanna-go/hosanna/tools/e2e

go 1.26.0

require (
	github.com/chromedp/cdproto v0.160.1
	github.com/chromedp/chromedp v0.24.0
	github.com/hosanna-go/hosanna/examples v0.0.0-20270104232145-61c7a853424e
	github.com/hosanna-go/hosanna/modules/runtime v0.0.0-20270105043217-542c83c673df
	github.com/stretchr/testify v1.12.1
)

require (
	github.com/go-json-experiment/json v0.0.0-20260213210345-44df1a37e875 // indirect
	github.com/hosanna-go/hosanna/modules/hosts v0.0.0-20270105043217-542c83c673df
	github.com/hosanna-go/hosanna/modules/hs2d v0.0.0-20270105095453-afa0ab033098 // indirect
	github.com/hosanna-go/hosanna/modules/loop v0.0.0-20270104212917-6bf4cbe22461 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/image v0.49.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)
