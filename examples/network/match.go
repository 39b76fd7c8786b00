package main

import (
	"math/rand/v2"
	"slices"
	"time"

	dmath "github.com/yohamta/donburi/features/math"
)

const (
	damage      = 25
	knockback   = 16 // no client can predict it, so each hit is a correction
	respawnTime = 4 * time.Second
	maxRewind   = time.Second
	resendTime  = 3 * time.Second // how long a shot is repeated to a client that has not heard it
)

// A match is the server's game. It needs no plugin, no world and no real clock.
type match struct {
	now     time.Duration
	random  *rand.Rand
	players [seats]*player
	tanks   [seats]tank
	spawns  [seats]time.Duration // when a tank that is not alive comes back
	shots   []shot

	sent    [seats]tank
	changed [seats]time.Duration
	past    *past
}

func newMatch(seed uint64, bots int) (*match, error) {
	past, err := newPast(2 * maxRewind)
	m := &match{random: rand.New(rand.NewPCG(seed, 0)), past: past}
	for range bots {
		m.join().bot = new(bot)
	}
	return m, err
}

// join needs a free seat. The tank spawns in the next tick.
func (m *match) join() *player {
	seat := slices.Index(m.players[:], nil)
	m.players[seat], m.tanks[seat].Kills, m.spawns[seat] = &player{seat: seat}, 0, 0
	return m.players[seat]
}

func (m *match) leave(p *player) {
	m.players[p.seat], m.tanks[p.seat].State = nil, absent
}

func (m *match) tick() error {
	before := m.now
	m.now += interval
	m.shots = slices.DeleteFunc(m.shots, func(s shot) bool { return s.Time < m.now-resendTime })
	for _, p := range m.players {
		if p != nil {
			m.play(p)
		}
	}
	for seat, t := range m.tanks {
		if t != m.sent[seat] {
			m.sent[seat], m.changed[seat] = t, m.now
		}
	}
	return m.past.record(m.since(before))
}

func (m *match) play(p *player) {
	t := &m.tanks[p.seat]
	if p.bot != nil {
		p.queue = p.bot.think(m, *t)
	}
	for _, in := range p.tick() {
		if t.step(in) {
			m.shoot(t, in.Seen)
		}
	}
	if t.State != alive && m.now >= m.spawns[p.seat] {
		*t = tank{Seat: p.seat, State: alive, Health: fullHealth, Kills: t.Kills, Spawned: m.now}
		t.moveTo(m.anywhere())
	}
}

// shoot judges a shot against the tanks as the shooter saw them.
func (m *match) shoot(shooter *tank, seen time.Duration) {
	seen = min(max(seen, m.now-maxRewind), m.now-interval)
	end, seat := shooter.trace(m.past.at(seen))

	s := shot{Time: m.now, Seen: seen, Shooter: shooter.Seat, Victim: nobody, From: shooter.Position, To: end}
	if seat != nobody && m.tanks[seat].State == alive && m.tanks[seat].Spawned <= seen { // still in that life
		victim := &m.tanks[seat]
		victim.moveTo(ahead(victim.Position, shooter.Aim, knockback))
		victim.Health -= damage
		s.Victim, s.Fatal = seat, victim.Health <= 0
		if s.Fatal {
			victim.State, m.spawns[seat] = wrecked, m.now+respawnTime
			shooter.Kills++
		}
	}
	m.shots = append(m.shots, s)
}

// since returns what has happened after a time.
func (m *match) since(heard time.Duration) update {
	u := update{Time: m.now}
	for seat, t := range m.sent {
		if m.changed[seat] > heard {
			u.Tanks = append(u.Tanks, t)
		}
	}
	for _, s := range m.shots {
		if s.Time > heard {
			u.Shots = append(u.Shots, s)
		}
	}
	return u
}

func (m *match) updateFor(p *player) update {
	u := m.since(p.heard)
	u.You, u.Applied = m.tanks[p.seat], p.applied
	return u
}

func (m *match) anywhere() dmath.Vec2 {
	return dmath.Vec2{X: arenaWidth * (0.1 + 0.8*m.random.Float64()), Y: arenaHeight * (0.1 + 0.8*m.random.Float64())}
}
