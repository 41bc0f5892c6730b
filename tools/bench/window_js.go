package main

// Ebitengine cannot start in Node, so the cases that need a window are left out there.

func windowCases() []benchCase { return nil }

func mapWindowCases() []benchCase { return nil }
