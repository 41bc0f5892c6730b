//go:build amd64.v3

package replay

const archLevel = ".v3"
