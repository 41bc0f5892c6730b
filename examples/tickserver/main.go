// Tickserver simulates many rooms, each on a loop of its own, with no graphics.
// It reports once a second, and on an interrupt lets every room finish its tick.
//
//	go run ./examples/tickserver -rooms 1000 -rate 60 -for 5s
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

const mostRooms = 100_000

func main() {
	log.SetFlags(0)
	rooms := flag.Int("rooms", 100, "number of rooms")
	rate := flag.Float64("rate", 20, "ticks a second in each room")
	limit := flag.Duration("for", 0, "stop after this long (0: when interrupted)")
	version := flag.Bool("version", false, "print the build variant and exit")
	flag.Parse()
	if *version {
		fmt.Printf("tickserver: %s build\n", variant.Name)
		return
	}
	if err := run(*rooms, *rate, *limit); err != nil {
		log.Fatal("tickserver: ", err)
	}
}

func run(rooms int, rate float64, limit time.Duration) error {
	if limit < 0 {
		return fmt.Errorf("-for is %v, want 0 or more", limit)
	}
	source, err := loop.NewTimerFrameSource(rate)
	if err != nil {
		return fmt.Errorf("-rate: %w", err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if limit > 0 {
		time.AfterFunc(limit, stop)
	}
	return serve(ctx, rooms, source, os.Stdout)
}

// serve runs the rooms until ctx ends, and returns when all have stopped.
func serve(ctx context.Context, count int, source *loop.TimerFrameSource, out io.Writer) error {
	if count < 1 || count > mostRooms {
		return fmt.Errorf("-rooms is %d, want 1 to %d", count, mostRooms)
	}
	rooms := make([]*room, count)
	for id := range rooms {
		var err error
		if rooms[id], err = newRoom(id, source.FPS(), source); err != nil {
			return err
		}
	}

	var playing sync.WaitGroup
	failures := make([]error, count)
	for id, r := range rooms {
		playing.Go(func() {
			if err := r.play(ctx); !errors.Is(err, ctx.Err()) {
				failures[id] = err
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

	returns := 0
	for _, r := range rooms {
		returns += r.returns
	}
	fmt.Fprintf(out, "stopped: %s, %d balls returned\n", status(rooms), returns)
	return errors.Join(failures...)
}

// status reads the loops' counters, which is safe while they run.
func status(rooms []*room) string {
	var ticks uint64
	var lost time.Duration
	for _, r := range rooms {
		c := r.loop.Counters()
		ticks += c.Steps
		lost += c.Clamped + c.Dropped
	}
	return fmt.Sprintf("%d rooms, %d ticks, %v lost", len(rooms), ticks, lost)
}
