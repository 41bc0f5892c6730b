package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// row is one line of the table and one object of the JSON file.
type row struct {
	Name   string   `json:"name"`
	Ours   *float64 `json:"ours"`
	Peer   *float64 `json:"peer"`
	Unit   string   `json:"unit"`
	Ratio  *float64 `json:"ratio"`
	Target float64  `json:"target"`
	Met    bool     `json:"met"`

	peerName string
	goal     target
	problem  string // why there are no figures
}

func rowsOf(c benchCase, result outcome) []row {
	var rows []row
	for i, m := range c.figures() {
		r := row{Name: m.name, Unit: m.unit, Target: m.target.ratio(1), peerName: c.peer, goal: m.target}
		if result.Failure != "" {
			r.problem = "FAILED: " + result.Failure
		}
		if r.problem = cmp.Or(r.problem, result.Missing); r.problem == "" {
			var ours, peer, ratios []float64
			for round := range result.Ours {
				ours, peer = append(ours, result.Ours[round][i]), append(peer, result.Peer[round][i])
				ratios = append(ratios, ratioOf(peer[round], ours[round]))
			}
			r.Ours, r.Peer, r.Ratio = new(median(ours)), new(median(peer)), new(median(ratios))
			r.Target = m.target.ratio(*r.Peer)
			r.Met = *r.Ratio >= r.Target
		}
		rows = append(rows, r)
	}
	return rows
}

const lineFormat = "%-*s  %10s  %10s  %-10s  %-15s  %-15s  %-6s  %s\n"

func heading(width int) string {
	return fmt.Sprintf(lineFormat, width, "case", "ours", "peer", "unit", "result", "target", "", "against")
}

// line words the ratio the way its target is worded.
func (r row) line(width int) string {
	if r.problem != "" {
		return fmt.Sprintf("%-*s  %s\n", width, r.Name, r.problem)
	}
	result, goal := figure(*r.Ratio)+"× better", "at least "+figure(r.Target)+"×"
	switch {
	case r.goal.factor == 0:
		result, goal = figure(*r.Ours), "at most "+figure(r.goal.extra)
	case r.goal.extra != 0:
		result, goal = "adds "+figure(*r.Ours-*r.Peer), "at most "+figure(r.goal.extra)
	case r.goal.factor >= 1:
		result, goal = figure(1 / *r.Ratio)+"× as much", "at most "+figure(r.goal.factor)+"×"
	}
	verdict := "MISSED"
	if r.Met {
		verdict = "met"
	}
	return fmt.Sprintf(lineFormat, width, r.Name, figure(*r.Ours), figure(*r.Peer), r.Unit, result, goal, verdict, r.peerName)
}

// figure shows three significant digits, or all the whole ones.
func figure(value float64) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f", value)
	}
	return fmt.Sprintf("%.3g", value)
}

func writeJSON(file string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return os.WriteFile(file, append(data, '\n'), 0o666)
}
