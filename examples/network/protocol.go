package main

import (
	"encoding/json"
	"fmt"
	"math"
	"time"
)

const (
	interval   = 50 * time.Millisecond
	shipCount  = 3
	arenaSize  = 320
	maxMessage = 16 << 10 // bytes; a real one has about 300
)

// A message is one server tick, sent as JSON.
type message struct {
	Time  time.Duration `json:"time"` // since the server started
	Ships []ship        `json:"ships"`
}

type ship struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Angle float64 `json:"angle"` // in degrees
	Jump  bool    `json:"jump,omitempty"`
}

func decode(data []byte) (message, error) {
	var m message
	if err := json.Unmarshal(data, &m); err != nil {
		return message{}, err
	}
	if len(m.Ships) != shipCount {
		return message{}, fmt.Errorf("%d ships, not %d", len(m.Ships), shipCount)
	}
	for _, s := range m.Ships {
		if min(s.X, s.Y) < 0 || max(s.X, s.Y) > arenaSize || math.Abs(s.Angle) > 360 {
			return message{}, fmt.Errorf("ship %v is out of range", s)
		}
	}
	return m, nil
}
