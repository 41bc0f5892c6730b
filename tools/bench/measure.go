package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"
)

const (
	defaultBudget = time.Second
	usualRounds   = 15 // that the budget is divided into
	fewestRounds  = 3  // however slow the work
)

// outcome is what running a case gave. A child process hands it back as JSON.
type outcome struct {
	Ours, Peer [][]float64 // by round, then by metric
	Missing    string
	Failure    string
}

func outcomeOf(err error) outcome {
	if errors.Is(err, errMissing) {
		return outcome{Missing: err.Error()}
	}
	return outcome{Failure: err.Error()}
}

// measurement runs a case in small stages, so that a window can give each a
// frame of its own.
type measurement struct {
	benchCase
	quick bool

	trial   trial
	stage   int
	started time.Time
	outcome outcome
	done    bool
}

// measure runs c in this process. If quick, it stops after the check, and the
// outcome holds that one cold round.
func measure(c benchCase, quick bool) outcome {
	m := &measurement{benchCase: c, quick: quick}
	if c.host == nil {
		for !m.done {
			m.step()
		}
		return m.outcome
	}
	if err := c.host(m.step); err != nil {
		return outcomeOf(err)
	}
	if !m.done {
		return outcome{Failure: "the window closed before the case was done"}
	}
	return m.outcome
}

func (m *measurement) step() (done bool) {
	if m.done {
		return true
	}
	more, err := m.advance()
	m.stage++
	if err != nil {
		m.outcome = outcomeOf(err)
	}
	if m.done = !more || err != nil; m.done {
		callIfSet(m.trial.close)
	}
	return m.done
}

func (m *measurement) advance() (more bool, err error) {
	const setupStage, oursStage, peerStage, checkStage = 0, 1, 2, 3
	budget := cmp.Or(m.budget, defaultBudget)
	switch m.stage {
	case setupStage:
		m.trial, err = m.setup()
		return true, err
	case oursStage, peerStage:
		return true, m.sample(m.stage == oursStage, 0)
	case checkStage:
		if m.trial.check == nil {
			return false, errors.New("the case has no check")
		}
		if err := m.trial.check(); err != nil || m.quick {
			return false, err
		}
		runtime.GC()
		m.outcome, m.started = outcome{}, time.Now()
		return true, nil
	}

	share := budget / (2 * usualRounds)
	if m.host != nil {
		share = 0
	}
	// Ours, peer, peer, ours: neither side always runs in the other's wake.
	err = m.sample(m.stage%4 == 0 || m.stage%4 == 3, share)
	ours, peer := len(m.outcome.Ours), len(m.outcome.Peer)
	return ours != peer || ours < fewestRounds || time.Since(m.started) < budget, err
}

func (m *measurement) sample(ours bool, budget time.Duration) error {
	run, samples := m.trial.peer, &m.outcome.Peer
	if ours {
		run, samples = m.trial.ours, &m.outcome.Ours
	}
	figures := run(budget)
	if want := len(m.figures()); len(figures) != want {
		return fmt.Errorf("a side returned %d figures for %d metrics", len(figures), want)
	}
	*samples = append(*samples, figures)
	return nil
}

// ratioOf is peer over ours, kept finite for JSON: nothing against nothing is a
// tie.
func ratioOf(peer, ours float64) float64 {
	const tiny = 1e-9
	return max(peer, tiny) / max(ours, tiny)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
