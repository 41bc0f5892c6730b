//go:build !unix

package main

import (
	"fmt"
	"time"
)

func cpuTime() (time.Duration, error) { return 0, fmt.Errorf("%w: getrusage", errMissing) }
