// Package e2e tests the built games in a real window and a real browser, and
// their arithmetic on other targets. The tests need Linux and the build tag e2e;
// "go tool mage e2e" builds dist/web and runs them.
//
// They find the ship and its shots by looking for the game's own pictures in
// screenshots, so new art needs no change here. To keep the screenshots, name a
// directory in HOSANNA_SCREENSHOTS.
package e2e
