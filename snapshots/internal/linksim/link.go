// Package linksim measures a stream over simulated links. It drives the real
// Stream and Plugin with made-up time, so a minute of play takes milliseconds.
package linksim

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"
)

// A Link is a model of a network path.
type Link struct {
	Name     string
	Base     time.Duration // the least latency
	Jitter   time.Duration // the mean of an exponential delay on top of it
	Loss     float64       // the fraction of packets lost
	Reorders bool          // otherwise a packet waits for those before it
	Drift    float64       // how much faster the server's clock runs, as a fraction
	Rounds   bool          // positions are sent as whole units, and times as whole milliseconds
}

// The links of the documentation.
var (
	Clean = Link{Name: "clean", Base: 30 * time.Millisecond}
	Wifi  = Link{Name: "wifi", Base: 40 * time.Millisecond, Jitter: 15 * time.Millisecond, Loss: 0.02}
	Bad   = Link{Name: "bad", Base: 100 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.1, Reorders: true}
	Drift = Link{Name: "drift", Base: Wifi.Base, Jitter: Wifi.Jitter, Loss: Wifi.Loss, Drift: 0.001}
	// Slow has a server that stamps by tick, and whose ticks of 50 ms take 53.
	Slow    = Link{Name: "slow", Base: Wifi.Base, Jitter: Wifi.Jitter, Loss: Wifi.Loss, Drift: 50.0/53 - 1}
	Rounded = Link{Name: "rounded", Base: Wifi.Base, Jitter: Wifi.Jitter, Loss: Wifi.Loss, Rounds: true}
)

// A Packet is one that gets through.
type Packet struct {
	Stamp   time.Duration // on the server's clock
	Arrival time.Duration // on the client's
}

// Packets returns, in order of arrival, what is left of a packet every interval.
func (l Link) Packets(interval, length time.Duration, random *rand.Rand) []Packet {
	var packets []Packet
	var previous time.Duration
	for stamp := time.Duration(0); l.clientTime(stamp) < length; stamp += interval {
		arrival := l.clientTime(stamp) + l.Base + time.Duration(random.ExpFloat64()*float64(l.Jitter))
		if random.Float64() < l.Loss {
			continue
		}
		if !l.Reorders {
			arrival = max(arrival, previous)
		}
		packets, previous = append(packets, Packet{stamp, arrival}), arrival
	}
	slices.SortStableFunc(packets, func(a, b Packet) int { return cmp.Compare(a.Arrival, b.Arrival) })
	return packets
}

func (l Link) clientTime(server time.Duration) time.Duration {
	return time.Duration(float64(server) / (1 + l.Drift))
}
