package conformance_test

import (
	"slices"
	"time"

	"github.com/yohamta/donburi"
	"pgregory.net/rapid"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/components"
	"github.com/inbetween/inbetween/plain"
	"github.com/inbetween/inbetween/schedules"
)

// A place is a position and an angle in degrees. The simulation keeps to whole
// numbers, so that every type holds them and sums are exact.
type place [3]float64

func (p place) plus(by place, times float64) place {
	return place{p[x] + by[x]*times, p[y] + by[y]*times, p[angle] + by[angle]*times}
}

// A manner is how a thing is eased.
type manner struct {
	Extrapolate, Blend, Hermite, Velocity bool
	EaseOver                              int
	SnapDistance                          float64
}

var manners = rapid.Custom(func(t *rapid.T) manner {
	flag := func(name string) bool { return rapid.Bool().Draw(t, name) }
	return manner{
		flag("extrapolate"), flag("blend"), flag("Hermite"), flag("velocity"),
		rapid.SampledFrom([]int{0, 0, 0, 2, 4}).Draw(t, "EaseOver"), rapid.SampledFrom([]float64{0, 0, 25}).Draw(t, "SnapDistance"),
	}
})

// A puppet is one thing, under a plugin of its own.
type puppet struct {
	p          *inbetween.Plugin
	get, drawn func(k int) float64
	set        func(k int, v float64)
	snap       func()
	shift      func(by float64) // in x
	// replace makes the thing anew, with the same true values.
	replace  func()
	velocity place
}

func (u *puppet) add(by place) {
	for k, d := range by {
		u.set(k, u.get(k)+d)
	}
}

func (u *puppet) picture() place { return place{u.drawn(x), u.drawn(y), u.drawn(angle)} }

type (
	puppetCellData struct{ N [poseSize]int64 }
	puppetData     struct{ Velocity *place }
)

var (
	puppetCell   = donburi.NewComponentType[puppetCellData]()
	puppetSource = donburi.NewComponentType[puppetData]()
	onPuppetCell = carrier{
		name: "int64", component: puppetCell,
		get:   func(e *donburi.Entry, k int) float64 { return float64(puppetCell.Get(e).N[k]) },
		set:   func(e *donburi.Entry, k int, v float64) { puppetCell.Get(e).N[k] = int64(v) },
		track: trackPuppetCell,
	}
	onPlain = carrier{name: "plain"}

	puppetCarriers = []carrier{onTransform, onTransform.withStates(), onWide, onBoxed.withStates(), onPuppetCell, onGameObserved, onPlain}
)

func trackPuppetCell(p *inbetween.Plugin) error {
	must(inbetween.TrackPosition(p, puppetCell, func(d *puppetCellData) (_, _ *int64) { return &d.N[x], &d.N[y] }))
	_, err := inbetween.TrackRotation(p, puppetCell, inbetween.Degrees, func(d *puppetCellData) *int64 { return &d.N[angle] })
	return err
}

// newPuppet returns a thing at the origin.
func newPuppet(c carrier, m manner) *puppet {
	world := donburi.NewWorld()
	u := &puppet{p: must(inbetween.New(world, inbetween.Options{ExtrapolateAll: m.Extrapolate, BlendCorrections: m.Blend, SnapDistance: m.SnapDistance}))}
	if c.component == nil {
		return u.asPlain()
	}
	must(0, c.track(u.p))
	if c.component == gameObserved {
		must(inbetween.ObservePose(u.p, gameObserved, inbetween.Degrees, func(d *wideData) (vec, float64) { return vec{X: d.N[x], Y: d.N[y]}, d.N[angle] }))
	}
	if m.Velocity {
		must(0, inbetween.UseVelocity(u.p, puppetSource, inbetween.PerStep, func(d *puppetData) vec { return vec{X: d.Velocity[x], Y: d.Velocity[y]} }))
		must(0, inbetween.UseAngularVelocity(u.p, puppetSource, inbetween.PerStep, func(d *puppetData) float64 { return d.Velocity[angle] }))
	}
	create := func() *donburi.Entry {
		e := c.create(world, components.TransformInterpolation, puppetSource)
		puppetSource.Get(e).Velocity = &u.velocity
		if m.Hermite {
			e.AddComponent(components.TransformHermiteEasing)
		}
		if m.EaseOver > 0 {
			donburi.Add(e, components.EaseOver, &m.EaseOver)
		}
		return e
	}
	e := create()
	u.get = func(k int) float64 { return c.get(e, k) }
	u.set = func(k int, v float64) { c.set(e, k, v) }
	u.drawn = func(k int) float64 {
		pose := ok(u.p.DrawnPose(e.Entity()))
		return place{pose.Position.X, pose.Position.Y, pose.Rotation}[k]
	}
	u.snap = func() { u.p.Snap(e.Entity()) }
	u.shift = func(by float64) {
		if u.p.Shift(e.Entity(), vec{X: by}); c.component == gameObserved {
			u.add(place{x: by})
		}
	}
	u.replace = func() {
		old, truth := e.Entity(), place{u.get(x), u.get(y), u.get(angle)}
		e.Remove()
		e = create()
		u.add(truth)
		u.p.TakeOver(e.Entity(), old)
	}
	return u
}

func (u *puppet) asPlain() *puppet {
	type element struct {
		tag plain.Tag
		at  place
	}
	slice := make([]element, 1)
	things := must(plain.Track(u.p, func(l *plain.List) {
		e := &slice[0]
		plain.Position(l.Of(&e.tag), &e.at[x], &e.at[y])
		plain.Angle(l.Of(&e.tag), inbetween.Degrees, &e.at[angle])
	}))
	u.get = func(k int) float64 { return slice[0].at[k] }
	u.set = func(k int, v float64) { slice[0].at[k] = v }
	u.drawn = func(k int) float64 { return plain.Drawn(things, &slice[0].at[k]) }
	u.snap = things.SnapAll
	u.shift = func(by float64) { plain.Shift(things, &slice[0].at[x], by) }
	u.replace = func() { slice = slices.Clone(slice) }
	return u
}

// A cue is one thing that happens to a puppet.
type cue struct {
	What string
	By   place
}

// A beat is one step and the frames after it. Its cues come in order, and among
// them are one "move" and after that one "end", which closes the step.
type beat []cue

func places(reach int) *rapid.Generator[place] {
	return rapid.Custom(func(t *rapid.T) (p place) {
		for k := range p {
			p[k] = float64(rapid.IntRange(-reach, reach).Draw(t, "number"))
		}
		return p
	})
}

// routines draws beats with the given cues in steps and between frames.
func routines(inStep, between []string) *rapid.Generator[[]beat] {
	some := func(t *rapid.T, names []string, most int) []cue {
		return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) cue {
			return cue{rapid.SampledFrom(names).Draw(t, "what"), places(60).Draw(t, "by")}
		}), 0, most).Draw(t, "cues")
	}
	inStep, between = append([]string{"nothing", "nothing"}, inStep...), append([]string{"frame", "frame", "frame"}, between...)
	return rapid.Custom(func(t *rapid.T) (beats []beat) {
		var velocity place // which changes little, as a rule, so that cubics bend
		for _, b := range rapid.SliceOfN(rapid.Custom(func(t *rapid.T) beat {
			move := cue{rapid.SampledFrom([]string{"move", "move", "move", "stand"}).Draw(t, "move"), places(6).Draw(t, "acceleration")}
			return slices.Concat(some(t, inStep, 1), []cue{move}, some(t, inStep, 1), []cue{{What: "end"}}, some(t, between, 5), []cue{{What: "frame"}})
		}), 1, 14).Draw(t, "beats") {
			if i := slices.IndexFunc(b, func(c cue) bool { return c.What == "move" }); i >= 0 {
				velocity = velocity.plus(b[i].By, 1)
				b[i].By = velocity
			}
			beats = append(beats, b)
		}
		return beats
	})
}

// A shot is the picture at one moment, after a cue.
type shot struct {
	cue
	at      time.Duration // game time
	inStep  bool
	shown   bool // a frame has been drawn since the step
	picture place
}

// perform plays beats, and returns a shot for each cue. Without corrections it leaves out all calls of Reconcile.
func (u *puppet) perform(beats []beat, corrections bool) (shots []shot) {
	var last place
	u.p.AddSystem(schedules.FixedUpdate, func(_ donburi.World, now schedules.Time) {
		if now.Replay {
			u.add(last)
		}
	})
	rewrites := map[string]func(by place){
		"correct": u.add,
		"replace": func(by place) { u.replace(); u.add(by) },
		"replay":  func(by place) { u.add(by.plus(last, -2)); u.p.Replay(2) },
	}
	for n, b := range beats {
		u.p.BeginStep(step)
		eighths, inStep, shown := 0, true, false
		for _, c := range b {
			switch c.What {
			case "move":
				u.add(c.By)
				u.velocity, last = c.By, c.By
			case "stand":
				u.velocity, last = place{}, place{}
			case "end":
				u.p.EndStep()
				inStep = false
			case "frame":
				eighths, shown = min(eighths+1+int(c.By[x]+60)%3, 8), true
				u.p.Ease(float64(eighths) / 8)
			case "again":
				u.p.Ease(float64(eighths) / 8)
				shown = true
			case "Snap":
				u.snap()
			case "Shift":
				u.shift(c.By[x])
			case "correct", "replace", "replay":
				if corrections {
					u.p.Reconcile(func() { rewrites[c.What](c.By) })
				}
			}
			shots = append(shots, shot{c, time.Duration(n)*step + time.Duration(eighths)*step/8, inStep, shown, u.picture()})
		}
	}
	return shots
}
