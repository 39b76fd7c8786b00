package diagnose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/inbetween/inbetween/diagnose/internal/judge"
	"github.com/inbetween/inbetween/diagnose/internal/memory"
	"github.com/inbetween/inbetween/diagnose/internal/names"
)

// This file puts a mistake into words. cures.go writes the code in them.

// A mistake is the judge's, as it is told.
type mistake struct{ *judge.Mistake }

func reportsOf(j *judge.Judge) (all []report) {
	for _, m := range j.Mistakes() {
		all = append(all, mistake{m}.report())
	}
	for _, field := range slices.Sorted(maps.Keys(j.Reader.Limits)) {
		cure := fmt.Sprintf("watch.Ignore(%q)", field)
		sentence := fmt.Sprintf("%s was not read in full, for %s; watch a smaller scene, or accept that with %s.", field, j.Reader.Limits[field], cure)
		all = append(all, report{Finding{LimitReached, field, cure, sentence}, []string{field}})
	}
	slices.SortStableFunc(all, func(a, b report) int { return cmp.Compare(a.Kind, b.Kind) })
	return all
}

func (m mistake) report() report {
	title, field, aliases := m.name()
	var seen string
	var a advice
	switch m.Kind {
	case judge.NotEased:
		seen, a = m.notEased()
	case judge.WrittenOutside:
		seen, a = "is written outside the steps again and again, so the simulation depends on the frame rate", m.writtenOutside()
	case judge.Swapped:
		seen, a = "is eased from one element's place to another's when its slice is sorted or removed from", m.tagging()
	case judge.SkipsSteps:
		seen, a = fmt.Sprintf("moves only every %d steps, so it darts and waits", m.Cadence), m.easeOver()
	case judge.Streak:
		seen, a = m.streak()
	case judge.Copies:
		title, seen = "The function given to plain.Track", "lists copies, so those are not eased"
		a.words = "give the address of the field itself, such as &g.sparks[i].X, and not that of a range loop's variable"
	}
	return report{Finding{Kind(m.Kind), field, a.cure, fmt.Sprintf("%s %s; %s.", title, seen, a.words)}, aliases}
}

// companyShown is how many of an entity's components a sentence names.
const companyShown = 4

// name returns what a sentence calls the numbers, their Finding.Field, and what Ignore knows them by.
func (m mistake) name() (title, field string, aliases []string) {
	role := cmp.Or(map[names.Role]string{names.Position: "position", names.Angle: "angle", names.Scale: "scale", names.Scroll: "offset"}[m.Role], "number")
	q := m.Quantity
	if q == nil && m.Plain {
		return fmt.Sprintf("One %s that plain.Track lists (give Watch the game, to learn its name)", role), "plain", []string{"plain"}
	} else if q == nil {
		field = memory.ComponentName(m.Track.Component)
		return fmt.Sprintf("The tracked %s of %s", role, field), field, []string{field}
	}

	owner, ownerName := q.Owner(), q.Title
	var where, short []string
	if owner.Text != "" {
		ownerName, where = memory.TypeName(owner.Type), append(where, "in "+owner.String())
	}
	if company := strings.Join(q.Company[:min(len(q.Company), companyShown)], ", "); company != "" && company != q.Title {
		where = append(where, "on an entity with "+company)
	}
	for _, n := range m.Axes {
		aliases, short = append(aliases, n.String()), append(short, ownerName+n.Text[len(owner.Text):])
	}
	title = fmt.Sprintf("The %s %s", role, strings.Join(short, ", "))
	if where != nil {
		title += " (" + strings.Join(where, " ") + ")"
	}

	field = q.String()
	bareVector := len(m.Axes) > 1 && q.Lettered && m.Axes[0].Step == memory.Field && len(m.Axes[0].Name) == 1
	hasNeighbours := len(q.Layout.Numbers) > len(m.Axes) && owner.Text == q.Text
	if !bareVector || hasNeighbours {
		field = aliases[0] // The path alone would name its neighbours too.
	}
	return title, field, append(aliases, short...)
}

// figure writes a number to so many digits, as Go would take it.
func figure(v float64, digits int) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func (m mistake) notEased() (seen string, a advice) {
	q, every := m.Quantity, "a step"
	if m.Cadence > 1 {
		every = fmt.Sprintf("every %d steps", m.Cadence)
	}
	seen = fmt.Sprintf("moves by about %s %s and is not eased", figure(m.Speed, 2), every)
	switch {
	case m.Tracked:
		return seen, advise("it has no marker, so set Options.InterpolateAll, or call %s where the entity is created", adding("TransformInterpolation"))
	case q.Copied:
		return seen, m.smooth("a value in a map or an interface has no address")
	case m.Cadence > 1 && (!m.isTrackable() || memory.IsWhole(m.Axes[0].Type)):
		return seen, m.smooth("it moves on a grid")
	case m.Axes[0].Private && !m.isTrackable():
		return seen, m.smooth("another package keeps it")
	case m.Axes[0].Private:
		a.words = "another package keeps it, so read it with inbetween.ObservePose and draw what the track's Drawn returns"
	case m.isTrackable():
		a = advise("track it with %s", m.tracking())
	case q.Layout.InSlice() && q.Layout.HasRoom:
		return seen, m.tagging()
	default:
		return seen, advise("list it in plain.Track with %s", m.listing(false))
	}
	if !m.Marked {
		a.words += ", and give the entity inbetween.TransformInterpolation"
	}
	return seen, a
}

// smooth advises Smooth, whose result Draw must use, so that there is no statement to paste.
func (m mistake) smooth(why string) advice {
	call := "Position(x, y)"
	if len(m.Axes) == 1 {
		call = cmp.Or(map[names.Role]string{names.Angle: "Angle(radians)"}[m.Role], "Value(v)")
	}
	if m.Cadence > 1 {
		call = fmt.Sprintf("Over(%d).%s", m.Cadence, call)
	}
	_, field, _ := m.name()
	return advice{words: fmt.Sprintf("%s, so draw it from ebitenloop's loop.Smooth(key).%s, with a key for each thing. "+
		"The finder cannot see what is already drawn through Smooth, so then call watch.Ignore(%q)", why, call, field)}
}

func (m mistake) easeOver() advice {
	if m.Plain {
		return m.smooth("take it off the list: plain eases over one step only")
	}
	c := adding("EaseOver")
	c.text += fmt.Sprintf("; inbetween.EaseOver.SetValue(entry, %d)", m.Cadence)
	return advise("call %s where the entity is created", c)
}

// tagging advises listing each element through a Tag.
func (m mistake) tagging() advice {
	q := m.Quantity
	switch {
	case q == nil || !q.Layout.HasRoom:
		return advice{words: "make each element a struct with a field of type plain.Tag, and list it through l.Of"}
	case q.Layout.Tag.Path != nil:
		return advise("list each in plain.Track with %s", m.listing(true))
	}
	element := cmp.Or(memory.TypeName(q.Layout.Type), "the element")
	return advice{words: advise("give "+element+" a field tag of type plain.Tag, and list each in plain.Track with %s", m.listing(true)).words}
}

func (m mistake) streak() (seen string, a advice) {
	place := func(values []float64) string {
		var figures []string
		for _, v := range values {
			figures = append(figures, figure(v, 4))
		}
		return "(" + strings.Join(figures, ", ") + ")"
	}
	who, snap := fmt.Sprint("entity ", m.Leap.Entity.Id()), code{text: "p.Snap(e)"}
	if m.Plain {
		who, snap = "it", m.calling("plain.Snap(things, %s)", 0)
	}
	streak := fmt.Sprintf("which is drawn as a streak: in step %d, %s went from %s to %s", m.Leap.Step, who, place(m.Leap.From), place(m.Leap.To))
	seen = fmt.Sprintf("wraps round by %s, %s", figure(m.Period, 4), streak)
	switch {
	case m.Period != 0 && m.Track != nil && m.Track.IsTransform:
		return seen, advice{words: "it is eased as degrees, so set RotationUnit: inbetween.Radians in the Options"}
	case m.Period != 0 && m.Quantity != nil && m.Plain:
		return seen, advise("in place of its present call, list it with %s", m.listing(m.Quantity.Layout.Tag.Path != nil))
	case m.Period != 0 && m.Quantity != nil && m.isTrackable():
		return seen, advise("in place of its present call, track it with %s", m.tracking())
	}
	limit := "give it a limit with SnapBeyond"
	if m.Role == names.Position {
		limit = "set Options.SnapDistance"
	}
	seen = fmt.Sprintf("leaps by %s in one step, %s", figure(m.Leap.Length, 3), streak)
	return seen, advise("call %s where it is teleported or wraps, or "+limit+" between its usual move and this one", snap)
}

func (m mistake) writtenOutside() advice {
	const inStep = "move it in the step, or if it is only for the picture call %s in place of the write"
	switch {
	case m.Plain:
		return advise(inStep, m.calling("plain.Nudge(things, %s, by)", m.Axis))
	case m.Role == names.Position && m.Track.Shape.Parts[0].Width == 3:
		return advise(inStep, code{text: "p.Nudge3D(e, by)"})
	case m.Role == names.Position:
		return advise(inStep, code{text: "p.Nudge(e, by)"})
	}
	optOut := cmp.Or(map[names.Role]string{names.Angle: "NoRotationEasing", names.Scale: "NoScaleEasing"}[m.Role], "NoTransformEasing")
	return advise("change it in the step, or if each frame is meant to set it call %s where the entity is created", adding(optOut))
}
