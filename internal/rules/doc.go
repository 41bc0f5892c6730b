// Package rules has no code. Its tests hold the whole repository to its rules:
// which package may import which, and that the manual's code and links are true.
package rules
