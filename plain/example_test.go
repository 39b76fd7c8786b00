package plain_test

import (
	"fmt"
	"log"
	"time"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/plain"
)

type Spark struct {
	X, Y float64
	tag  plain.Tag
}

type Game struct {
	camera struct{ X, Y float64 }
	zoom   float64
	sparks []Spark
}

func Example() {
	g := &Game{sparks: []Spark{{X: 638}}}

	p, err := plain.New(inbetween.Options{})
	if err != nil {
		log.Fatal(err)
	}
	things, err := plain.Track(p, func(l *plain.List) {
		plain.Position(l, &g.camera.X, &g.camera.Y)
		plain.Value(l, &g.zoom)
		for i := range g.sparks {
			s := &g.sparks[i]
			plain.Position(l.Of(&s.tag), &s.X, &s.Y)
		}
	})
	if err != nil {
		log.Fatal(err)
	}

	// ebitenloop.Wrap makes these calls round a game's Update.
	p.BeginStep(time.Second / 60)
	g.camera.X += 10
	s := &g.sparks[0]
	s.X += 10
	if s.X >= 640 {
		plain.Shift(things, &s.X, -640) // was s.X -= 640
	}
	p.EndStep()
	p.Ease(0.5)

	fmt.Println(g.camera.X, plain.True(things, &g.camera.X), g.sparks[0].X)
	// Output: 5 10 3
}
