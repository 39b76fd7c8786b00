package ebitenloop

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/smooth"
)

// A ticker turns Ebitengine's frames and ticks into the frames and steps of
// plugins. Its methods need the game's lock.
type ticker struct {
	phase    tickPhase
	members  []*member // in the order in which they joined
	byPlugin map[*inbetween.Plugin]*member

	// latest has the ticks so far, and what the latest frame showed.
	latest smooth.Frame

	// The frame in progress.
	inFrame   bool
	frameTime time.Duration
	tps       int
	ticks     int

	// The tick in progress.
	inTick bool
	length time.Duration
}

// A member is a plugin that takes part in the current frame.
type member struct {
	plugin  *inbetween.Plugin
	stepped bool // in the latest tick
	inStep  bool
}

func (t *ticker) beginFrame(frameTime time.Duration) {
	t.endSteps()
	t.inFrame, t.frameTime, t.tps, t.ticks = true, frameTime, ebiten.TPS(), 0
	for _, m := range t.members {
		m.plugin.BeginFrame(frameTime)
	}
}

// beginTick shows true values to the game's Update, and to each plugin's
// systems. The first plugin to be stepped does that itself.
func (t *ticker) beginTick(stepping []*inbetween.Plugin) {
	t.endSteps()
	for _, m := range t.members {
		m.stepped = false
		stepsFirst := len(stepping) > 0 && stepping[0] == m.plugin
		if !stepsFirst {
			m.plugin.Settle()
		}
	}
	t.inTick, t.length = true, t.tickLength()
	t.ticks++
	t.latest.Step++
	for _, p := range stepping {
		t.step(p)
	}
}

// tickLength asks for the rate anew, as the game's own Update would.
func (t *ticker) tickLength() time.Duration {
	const longestFrameStep = 250 * time.Millisecond

	tps := ebiten.TPS()
	switch {
	case tps > 0:
		return max(time.Second/time.Duration(tps), 1)
	case t.tps > 0: // Ticks were stopped after this one was granted.
		return max(time.Second/time.Duration(t.tps), 1)
	case tps == ebiten.SyncWithFPS && t.frameTime > 0:
		return min(t.frameTime, longestFrameStep)
	default:
		return time.Second / ebiten.DefaultTPS
	}
}

// step makes the rest of the tick a step of p, unless it is one already.
func (t *ticker) step(p *inbetween.Plugin) {
	m, joined := t.member(p)
	if m.stepped {
		return
	}
	m.stepped = true
	if joined {
		p.BeginFrame(t.frameTime)
	}
	p.BeginStep(t.length)
	m.inStep = true
}

func (t *ticker) member(p *inbetween.Plugin) (m *member, joined bool) {
	if m, found := t.byPlugin[p]; found {
		return m, false
	}
	if t.byPlugin == nil {
		t.byPlugin = map[*inbetween.Plugin]*member{}
	}
	m = &member{plugin: p}
	t.members, t.byPlugin[p] = append(t.members, m), m
	return m, true
}

// stepped returns the plugins of the latest tick. It needs no lock.
func (t *ticker) stepped() (plugins []*inbetween.Plugin) {
	for _, m := range t.members {
		if m.stepped {
			plugins = append(plugins, m.plugin)
		}
	}
	return plugins
}

// endSteps ends every open step, even if a system of one of them panics.
func (t *ticker) endSteps() { endSteps(t.members) }

func endSteps(members []*member) {
	defer func() {
		if len(members) > 0 { // after a panic
			endSteps(members)
		}
	}()
	for len(members) > 0 {
		m := members[0]
		members = members[1:]
		if m.inStep {
			m.inStep = false
			m.plugin.EndStep()
		}
	}
}

func (t *ticker) endFrame() {
	t.endSteps()
	t.inFrame = false

	alpha, moving := t.phase.advance(t.frameTime, t.tps, t.ticks)
	t.latest.Alpha, t.latest.Resting = alpha, !moving
	for _, m := range t.members {
		if moving && m.stepped {
			m.plugin.Ease(alpha)
		} else {
			m.plugin.Rest()
		}
	}
	t.members = slices.DeleteFunc(t.members, func(m *member) bool {
		leaves := !m.stepped || closed(m.plugin)
		if leaves {
			delete(t.byPlugin, m.plugin)
		}
		return leaves
	})
}
