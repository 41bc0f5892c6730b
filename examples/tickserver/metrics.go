package main

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// roomMetrics reads the loops' counters at each scrape, so a tick pays nothing for
// them. They are summed, since a series for each room would swamp Prometheus.
type roomMetrics []*room

// Describe names the metrics that Collect sends.
func (m roomMetrics) Describe(out chan<- *prometheus.Desc) { prometheus.DescribeByCollect(m, out) }

// Collect sends the figures as they stand.
func (m roomMetrics) Collect(out chan<- prometheus.Metric) {
	send := func(kind prometheus.ValueType, name, help string, value float64) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc("tickserver_"+name, help, nil, nil), kind, value)
	}
	running, overrun := 0.0, 0.0
	for _, r := range m {
		if r.loop.Cause() == nil {
			running++
		}
		if r.loop.Counters().Overruns > 0 {
			overrun++
		}
	}
	const counter, gauge = prometheus.CounterValue, prometheus.GaugeValue
	c := total(m)
	send(gauge, "rooms", "Rooms that have not ended.", running)
	send(gauge, "overrun_rooms", "Rooms that have had an overrun.", overrun)
	send(counter, "frames_total", "Times that a room was woken.", float64(c.Frames))
	send(counter, "ticks_total", "Steps of the rooms' levels.", float64(c.Steps))
	send(counter, "overruns_total", "Frames that took longer than their period.", float64(c.Overruns))
	send(counter, "work_seconds_total", "Time spent in frames.", c.Work.Seconds())
	send(counter, "late_seconds_total", "Time by which frames began late.", c.Late.Seconds())
	send(counter, "lost_seconds_total", "Time that was never simulated.", (c.Clamped + c.Dropped).Seconds())
	send(gauge, "longest_work_seconds", "The longest frame of any room.", c.MaxWork.Seconds())
	send(gauge, "longest_late_seconds", "The latest start of a frame in any room.", c.MaxLate.Seconds())
}

// serveMetrics serves /metrics on a loopback address until stop is called.
func serveMetrics(address string, rooms []*room) (url string, stop func() error, err error) {
	at, err := netip.ParseAddrPort(address)
	if err != nil || !at.Addr().IsLoopback() {
		return "", nil, fmt.Errorf("-metrics is %q, want a loopback address and a port, such as 127.0.0.1:9100", address)
	}
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(at))
	if err != nil {
		return "", nil, fmt.Errorf("-metrics: %w", err)
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(roomMetrics(rooms))
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 5 * time.Second}
	served := make(chan error)
	go func() { served <- server.Serve(listener) }()
	return "http://" + listener.Addr().String() + "/metrics", func() error {
		closeErr := server.Close()
		if err := <-served; !errors.Is(err, http.ErrServerClosed) {
			return fmt.Errorf("-metrics: %w", err)
		}
		return closeErr
	}, nil
}
