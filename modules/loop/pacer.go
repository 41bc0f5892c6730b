package loop

import "time"

const (
	// pacerLeak is the share of an interval, as a divisor, by which each due
	// frame pulls the deadlines towards itself. It is enough to lock 30 FPS to
	// a display at 59.94 or 60.05 Hz, and moves any other rate by 0.5% at most.
	pacerLeak = 200

	// pacerGrace is the widest gap that ±2 ms of noise opens between two
	// timestamps.
	pacerGrace = 4 * time.Millisecond
)

// Pacer caps a frame rate. Given the host's frames, it picks the one nearest each
// deadline of the lower rate.
//
// If the host runs within 0.5% of a multiple of the cap, the pacer picks exactly every
// nth frame. So 30 FPS on a 59.94 Hz display never hitches, and a cap at the display's
// own rate drops nothing. At other rates, the average is within 1% of the cap. The zero
// value has no cap.
type Pacer struct {
	interval time.Duration
	elapsed  time.Duration // since the last deadline; negative after an early frame
	frame    time.Duration // the host's recent frame length
	skipped  bool          // the host has proved faster than the cap
}

// SetRate sets the cap in frames a second, from 0.001 to 1,000,000, or 0 for
// none. A new rate counts from now; setting the same one changes nothing.
func (p *Pacer) SetRate(fps float64) error {
	if err := checkOptionalRate("fps", fps); err != nil {
		return err
	}
	p.setInterval(intervalOf(fps))
	return nil
}

func (p *Pacer) setInterval(interval time.Duration) {
	if interval != p.interval {
		*p = Pacer{interval: interval}
	}
}

// Due reports whether the frame that comes delta after the previous one should
// be shown. Call it for every frame. Under a cap, a frame that brings no time is
// never due, and deadlines that pass during a stall are forgotten.
func (p *Pacer) Due(delta time.Duration) bool {
	return p.interval == 0 || p.due(delta)
}

func (p *Pacer) due(delta time.Duration) bool {
	if delta <= 0 {
		return false
	}
	if delta >= 2*p.interval {
		p.elapsed = 0
		return true
	}
	if p.frame == 0 {
		p.frame = delta
	}
	p.frame += (delta - p.frame) / 8
	p.elapsed += delta

	early := min(p.frame, p.interval) / 2
	if !p.skipped {
		// The host may yet be running at the cap, with noisy timestamps.
		early = max(early, min(pacerGrace, p.interval))
	}
	if p.elapsed+early < p.interval {
		p.skipped = true
		return false
	}
	p.elapsed -= p.interval
	if p.elapsed >= p.interval {
		p.elapsed = 0
	}
	leak := p.interval / pacerLeak
	p.elapsed -= min(max(p.elapsed, -leak), leak)
	return true
}
