// Tickserver runs an hs2d level in each of many rooms, each on a loop of its own,
// with no screen. Players' input comes from other goroutines. It reports once a
// second, and on an interrupt lets every room finish its tick.
//
//	go run ./examples/tickserver -rooms 1000 -rate 60 -for 5s -metrics 127.0.0.1:9100
//	go run -tags hosanna_telemetry ./examples/tickserver -for 5s -report worst.html
package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"slices"
	"sync"
	"syscall"
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// mostRooms take about 4 GB.
const mostRooms = 20_000

type config struct {
	rooms           int
	rate            float64
	limit           time.Duration
	metrics, report string
}

func main() {
	log.SetFlags(0)
	var c config
	flag.IntVar(&c.rooms, "rooms", 100, "number of rooms")
	flag.Float64Var(&c.rate, "rate", 20, "ticks a second in each room")
	flag.DurationVar(&c.limit, "for", 0, "stop after this long (0: when interrupted)")
	flag.StringVar(&c.metrics, "metrics", "", "serve Prometheus metrics on this loopback `address`, such as 127.0.0.1:9100")
	flag.StringVar(&c.report, "report", "", "at the end, explain the slowest room in this HTML `file` (needs -tags hosanna_telemetry)")
	version := flag.Bool("version", false, "print the build variant and exit")
	flag.Parse()
	if *version {
		fmt.Printf("tickserver: %s build\n", variant.Name)
		return
	}
	if err := run(c, os.Stdout); err != nil {
		log.Fatal("tickserver: ", err)
	}
}

func run(c config, out io.Writer) (err error) {
	switch {
	case c.rooms < 1 || c.rooms > mostRooms:
		return fmt.Errorf("-rooms is %d, want 1 to %d", c.rooms, mostRooms)
	case c.limit < 0:
		return fmt.Errorf("-for is %v, want 0 or more", c.limit)
	case c.report != "" && !variant.Telemetry:
		return errors.New("-report needs a build with -tags hosanna_telemetry")
	}
	source, err := loop.NewTimerFrameSource(c.rate)
	if err != nil {
		return fmt.Errorf("-rate: %w", err)
	}
	rooms, err := newRooms(c.rooms, source)
	if err != nil {
		return err
	}
	if c.metrics != "" {
		url, stop, listenErr := serveMetrics(c.metrics, rooms)
		if listenErr != nil {
			return listenErr
		}
		defer func() { err = errors.Join(err, stop()) }()
		fmt.Fprintln(out, "metrics:", url)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if c.limit > 0 {
		time.AfterFunc(c.limit, stop)
	}
	err = serve(ctx, rooms, out)
	if variant.Telemetry && c.report != "" {
		err = errors.Join(err, writeReport(c.report, rooms))
	}
	return err
}

func newRooms(count int, source *loop.TimerFrameSource) (rooms []*room, err error) {
	rooms = make([]*room, count)
	for id := range rooms {
		if rooms[id], err = newRoom(id, source); err != nil {
			return nil, err
		}
	}
	return rooms, nil
}

// serve runs the rooms until ctx ends, and returns when all have stopped.
func serve(ctx context.Context, rooms []*room, out io.Writer) error {
	var playing sync.WaitGroup
	failures := make([]error, len(rooms))
	for id, r := range rooms {
		for seat := range seats {
			playing.Go(func() { playBot(ctx, &r.controls, seat, uint64(id)) })
		}
		playing.Go(func() {
			// Rooms that all began together would all want a processor together.
			period := float64(time.Second) / r.loop.Options().FixedFPS
			time.Sleep(time.Duration(min(period, 1e8) * float64(id) / float64(len(rooms))))
			if failures[id] = r.play(ctx); failures[id] != nil {
				log.Printf("room %d has failed", id)
			}
		})
	}
	reports := time.NewTicker(time.Second)
	defer reports.Stop()
	for ctx.Err() == nil {
		select {
		case <-reports.C:
			fmt.Fprintln(out, status(rooms))
		case <-ctx.Done():
		}
	}
	playing.Wait()

	rocks := 0
	for _, r := range rooms {
		for _, score := range r.saved {
			rocks += score
		}
	}
	fmt.Fprintf(out, "stopped: %s, %d rocks shot\n", status(rooms), rocks)
	return errors.Join(failures...)
}

func status(rooms []*room) string {
	c := total(rooms)
	return fmt.Sprintf("%d rooms, %d ticks, %v lost, %d overruns", len(rooms), c.Steps, c.Clamped+c.Dropped, c.Overruns)
}

// writeReport explains the room that had the longest frame. The rooms have stopped,
// so their recorders are free to use.
func writeReport(file string, rooms []*room) error {
	worst := slices.MaxFunc(rooms, func(a, b *room) int { return cmp.Compare(a.loop.Counters().MaxWork, b.loop.Counters().MaxWork) })
	var page bytes.Buffer
	if variant.Telemetry {
		if err := worst.recorder.Snapshot().WriteReport(&page, fmt.Sprint("Room ", worst.id)); err != nil {
			return err
		}
	}
	return os.WriteFile(file, page.Bytes(), 0o666)
}
