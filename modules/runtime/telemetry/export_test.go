//go:build hosanna_telemetry

package telemetry

type Driver = driver
