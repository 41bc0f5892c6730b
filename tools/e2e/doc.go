// Package e2e tests the built programs in a real window and a real browser. The
// tests need the build tag e2e; "go tool mage e2e" runs them.
package e2e
