package ebitenloop

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/curves"
)

// maxMarks is how many entities on screen the overlay marks.
const maxMarks = 4096

var (
	startColour = color.RGBA{0x4d, 0xa6, 0xff, 0xff}
	endColour   = color.RGBA{0xff, 0x8c, 0x1a, 0xff}
	drawnColour = color.RGBA{0x33, 0xff, 0x77, 0xff}
	pathColour  = color.RGBA{0xa0, 0xa0, 0xa0, 0xff}
)

// OverlayOptions configures [DrawOverlay]. The zero value works.
type OverlayOptions struct {
	// Camera maps world coordinates to the screen. The default is the identity.
	Camera ebiten.GeoM
}

// DrawOverlay shows what p is doing. Call it at the end of Draw; options may be nil.
//
// For each entity in motion, up to 4,096 on screen, it marks where its easing
// starts (blue), where it ends (orange) and where it is drawn (green), in world
// space. A panel at the top left of screen, which may be a sub-image, gives the
// steps per second (while p is paused or its speed is not 1, the length of a step
// instead), the frame rate, the blend fraction and the counters of [inbetween.Stats];
// corrections, with the size of the last, copies and nil pointers appear once there
// are any. It is a debugging aid, and allocates in every frame.
// A closed plugin draws nothing. A game that calls [Loop.Smooth] should use [Loop.DrawOverlay].
func DrawOverlay(screen *ebiten.Image, p *inbetween.Plugin, options *OverlayOptions) {
	mustBePlugin(p)
	if closed(p) {
		return
	}
	drawMarks(screen, p, options)
	drawPanel(screen, panelLines(p, ebiten.ActualFPS()))
}

// DrawOverlay is the function [DrawOverlay] for all that the Loop eases, and needs no plugin.
// It marks the entities of each world that is being stepped. The panel has the figures
// of the first, and those of [Loop.SmoothStats]. The X-ray does not mark it.
func (l *Loop) DrawOverlay(screen *ebiten.Image, options *OverlayOptions) {
	if l.smooth.Preview {
		return
	}
	var plugins []*inbetween.Plugin
	if l.driver != nil {
		plugins = slices.DeleteFunc(l.driver.stepped(), closed)
	}
	for _, p := range plugins {
		drawMarks(screen, p, options)
	}
	lines := []string{fmt.Sprintf("%.1f steps/s  %.1f frames/s  alpha %.2f", ebiten.ActualTPS(), ebiten.ActualFPS(), l.smooth.Alpha)}
	if len(plugins) > 0 {
		lines = panelLines(plugins[0], ebiten.ActualFPS())
	}
	drawPanel(screen, append(lines, describeSmooth(l.SmoothStats())...))
}

func drawMarks(screen *ebiten.Image, p *inbetween.Plugin, options *OverlayOptions) {
	var camera ebiten.GeoM
	if options != nil {
		camera = options.Camera
	}
	for _, m := range marks(p, camera, screen.Bounds()) {
		vector.StrokeLine(screen, float32(m.start.X), float32(m.start.Y), float32(m.end.X), float32(m.end.Y), 1, pathColour, false)
		drawSquare(screen, m.start, 7, startColour)
		drawSquare(screen, m.end, 7, endColour)
		drawSquare(screen, m.drawn, 5, drawnColour)
	}
}

func drawPanel(screen *ebiten.Image, lines []string) {
	panel := newPanel(lines)
	defer panel.Deallocate()
	var op ebiten.DrawImageOptions
	op.GeoM.Translate(float64(screen.Bounds().Min.X), float64(screen.Bounds().Min.Y))
	screen.DrawImage(panel, &op)
}

// A mark is one entity's positions on the screen.
type mark struct{ start, end, drawn dmath.Vec2 }

func marks(p *inbetween.Plugin, camera ebiten.GeoM, view image.Rectangle) []mark {
	var all []mark
	for e := range p.EasedEntities() {
		if _, ok := p.DrawnPose(e); !ok {
			continue
		}
		entry := p.World().Entry(e)
		onScreen := func(pick func(mark) dmath.Vec2) (v dmath.Vec2) {
			world := worldPose(entry, func(entry *donburi.Entry) curves.Pose {
				local := pick(localMark(p, entry.Entity()))
				return curves.Pose{local.X, local.Y}
			})
			v.X, v.Y = camera.Apply(world[0], world[1])
			return v
		}
		m := mark{
			start: onScreen(func(m mark) dmath.Vec2 { return m.start }),
			end:   onScreen(func(m mark) dmath.Vec2 { return m.end }),
			drawn: onScreen(func(m mark) dmath.Vec2 { return m.drawn }),
		}
		if inside(m.start, view) || inside(m.end, view) || inside(m.drawn, view) {
			all = append(all, m)
		}
		if len(all) == maxMarks {
			break
		}
	}
	return all
}

func localMark(p *inbetween.Plugin, e donburi.Entity) mark {
	pose, _ := p.DrawnPose(e)
	state, _ := p.State(e)
	if t := state.Translation; t.HasStart && t.HasEnd {
		return mark{t.Start, t.End, pose.Position}
	}
	return mark{pose.Position, pose.Position, pose.Position}
}

// inside is false for NaN.
func inside(v dmath.Vec2, r image.Rectangle) bool {
	return v.X >= float64(r.Min.X) && v.X < float64(r.Max.X) && v.Y >= float64(r.Min.Y) && v.Y < float64(r.Max.Y)
}

func drawSquare(screen *ebiten.Image, centre dmath.Vec2, size float32, colour color.Color) {
	vector.FillRect(screen, float32(centre.X)-size/2, float32(centre.Y)-size/2, size, size, colour, false)
}

func panelLines(p *inbetween.Plugin, fps float64) []string {
	stats := p.Stats()
	lines := describe(stats, fps)
	if p.Paused() || p.Speed() != 1 { // a step's length then says nothing of how often one runs
		lines[0] = fmt.Sprintf("steps of %.1f ms  %.1f frames/s", 1000*stats.Step.Seconds(), fps)
	}
	return lines
}

func describe(s inbetween.Stats, fps float64) []string {
	var stepRate float64
	if s.Step > 0 {
		stepRate = 1 / s.Step.Seconds()
	}
	lines := []string{
		fmt.Sprintf("%.1f steps/s  %.1f frames/s", stepRate, fps),
		fmt.Sprintf("alpha %.2f  eased %d  snaps %d", s.Alpha, s.Eased+s.EasedPlain, s.Snaps),
		fmt.Sprintf("outside writes %d  dropped %v", s.OutsideWrites, s.Dropped.Round(time.Millisecond)),
	}
	if s.Corrections > 0 {
		lines = append(lines, fmt.Sprintf("corrections %d  last by %.4g", s.Corrections, s.LastCorrection))
	}
	if s.Copies > 0 {
		lines = append(lines, fmt.Sprintf("copies %d", s.Copies))
	}
	if s.NilPointers > 0 {
		lines = append(lines, fmt.Sprintf("nil pointers %d", s.NilPointers))
	}
	return lines
}

func describeSmooth(s SmoothStats) []string {
	lines := []string{fmt.Sprintf("smoothed %d", s.Values)}
	if s.BetweenSteps > 0 {
		lines = append(lines, fmt.Sprintf("changed between steps %d", s.BetweenSteps))
	}
	if s.SharedKeys > 0 {
		lines = append(lines, fmt.Sprintf("two values for one key %d", s.SharedKeys))
	}
	if s.Refused > 0 {
		lines = append(lines, fmt.Sprintf("keys refused %d", s.Refused))
	}
	if len(lines) > 1 {
		lines = append(lines, fmt.Sprintf("last at key %.40s", s.LastMistake))
	}
	return lines
}
