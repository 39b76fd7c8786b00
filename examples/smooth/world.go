package main

import (
	"image"
	"math"
)

// Speeds are in pixels a step.
const (
	width, height  = 720, 400
	stepsPerSecond = 15
	tile           = 40

	heroSpeed    = 9
	roomWidth    = 12 * tile // the bats fly across it, and start again
	stepsPerMove = 4         // of the slime
	sparkSteps   = 10        // how long the spark grows
)

type (
	vec struct{ x, y float64 }

	hero struct {
		vec
		heading float64 // radians
	}

	bat struct {
		vec
		speed float64
	}

	batID int
)

type world struct {
	hero   hero
	camera vec
	bats   map[batID]bat
	slime  image.Point // in tiles
	ticks  int
}

func newWorld() *world {
	w := &world{hero: hero{vec: vec{roomWidth / 2, 90}}, bats: map[batID]bat{}, slime: image.Pt(3, 3)}
	for i := range 4 {
		w.bats[batID(i)] = bat{vec{110 * float64(i), 60 + 70*float64(i)}, 14 + 3*float64(i)}
	}
	w.follow()
	return w
}

func (w *world) step(left, right bool) {
	w.ticks++
	w.moveHero(left, right)
	w.follow()
	w.moveBats()
	if w.ticks%stepsPerMove == 0 {
		round := [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
		w.slime = w.slime.Add(round[(w.ticks/stepsPerMove-1)/4%4])
	}
}

// moveHero walks in a circle, unless the player steers.
func (w *world) moveHero(left, right bool) {
	h := &w.hero
	switch {
	case left:
		h.heading -= 0.25
	case right:
		h.heading += 0.25
	default:
		h.heading += 0.1
	}
	h.x += heroSpeed * math.Cos(h.heading)
	h.y += heroSpeed * math.Sin(h.heading)
}

func (w *world) follow() { w.camera = vec{w.hero.x - width/2, w.hero.y - height/2} }

func (w *world) moveBats() {
	for id, b := range w.bats {
		b.x += b.speed
		if b.x > roomWidth {
			b.x -= roomWidth
			loop.Smooth(id).Snap()
		}
		w.bats[id] = b
	}
}

// sparkSize is stored nowhere: it comes from the counter.
func (w *world) sparkSize() float64 { return 2 * float64(w.ticks%sparkSteps) }
