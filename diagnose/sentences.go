package diagnose

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/tracks"
)

// This file puts a finding into words, and its cure into code. In that code p is
// the plugin, e the entity, g the game, l the plain.List and things the result of plain.Track.

func (r role) String() string {
	return cmp.Or(map[role]string{position: "position", angle: "angle", scale: "scale", scroll: "offset"}[r], "number")
}

func describe(q *quantity, axes motion.Mask, role role) *subject {
	s := &subject{field: q.title() + q.path, role: role, camera: q.camera, q: q}
	owner := cmp.Or(q.ownerName, q.title()) + q.path[q.owner:]
	var names, paths []string
	for axis, leaf := range q.leaves {
		if axes.Has(axis) {
			s.leaves, names, paths = append(s.leaves, leaf), append(names, owner+leaf), append(paths, s.field+leaf)
		}
	}
	s.width = len(s.leaves)
	bareVector := s.width > 1 && q.lettered && len(s.leaves[0]) <= len(".X")
	hasNeighbours := len(q.layout.numbers) > s.width && q.owner == len(q.path)
	if !bareVector || hasNeighbours {
		s.field = paths[0] // the path alone would name its neighbours too
	}
	s.aliases, s.title = slices.Concat(paths, names), fmt.Sprintf("The %v %s", role, strings.Join(names, ", "))
	var where []string
	if q.owner > 0 {
		where = append(where, "in "+q.title()+q.path[:q.owner])
	}
	if q.component != nil && q.about != "" && q.about != q.title() {
		where = append(where, "on an entity with "+q.about)
	}
	if where != nil {
		s.title += " (" + strings.Join(where, " ") + ")"
	}
	return s
}

// describeUnread names what is eased, but lies where the finder does not read.
func describeUnread(track *tracks.Track, role role) subject {
	s := subject{field: "plain", title: fmt.Sprintf("One %v that plain.Track lists (give Watch the game, to learn its name)", role), role: role}
	if track != nil {
		s.field = componentName(track.Component)
		s.title = fmt.Sprintf("The tracked %v of %s", role, s.field)
	}
	s.aliases = []string{s.field}
	return s
}

// figure writes a number to so many digits, as Go would take it.
func figure(v float64, digits int) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// address returns the code for the address of one of the subject's numbers, under the variable root.
func (s *subject) address(root string, axis int) string {
	if s.q == nil {
		return "&" + string(rune('x'+axis))
	}
	path := s.q.path + s.leaves[min(axis, len(s.leaves)-1)]
	isPointer := s.q.layout.typ == s.q.typ && s.q.element == 0 && !s.q.copied // to the number itself
	if isPointer {
		return root + path
	}
	return "&" + root + path
}

func (s *subject) addresses(root string) string {
	var all []string
	for axis := range s.width {
		all = append(all, s.address(root, axis))
	}
	return strings.Join(all, ", ")
}

// variable returns what plain's code calls the subject's root.
func (s *subject) variable() string {
	if s.q != nil && s.q.component != nil {
		return s.q.componentVariable() + ".Get(entry)"
	}
	return "g"
}

// componentVariable guesses what the game calls the component type.
func (r *root) componentVariable() string {
	name := componentName(r.component)
	if name != typeName(r.component.Typ()) && r.component.Name() != "" {
		return name
	}
	if short, found := strings.CutSuffix(name, "Data"); found && short != "" {
		return short
	}
	return strings.Trim(name[strings.LastIndexByte(name, '.')+1:], "*[]") + "Component"
}

// call returns the end of the name of the function that eases the subject, and the argument that it needs besides.
func (t *tally) call() (name, argument string) {
	switch {
	case t.width == 2 && t.role == scale:
		return "Scale", ""
	case t.width > 1 && t.role != angle:
		return map[int]string{2: "Position", 3: "Position3D"}[t.width], ""
	case t.role == angle:
		if math.Abs(t.period-360) < 1 || t.period == 0 && t.speed > 0.4 {
			return "Rotation", "inbetween.Degrees, "
		}
		return "Rotation", "inbetween.Radians, "
	case t.period != 0:
		return "Wrapped", figure(t.period, 4) + ", "
	default:
		return "Value", ""
	}
}

// listing returns the call that lists the subject for package plain, through its
// element's Tag if that has one or is to be given one.
func (t *tally) listing(newTag bool) string {
	name, argument := t.call()
	list := "l"
	switch {
	case t.q == nil:
		list = "l.Of(&element.tag)"
	case t.hasTag():
		list = fmt.Sprintf("l.Of(&%s%s)", t.variable(), t.q.layout.tagPath)
	case newTag && t.tagged():
		list = fmt.Sprintf("l.Of(&%s%s.tag)", t.variable(), t.q.path[:t.q.element])
	}
	return fmt.Sprintf("plain.%s(%s, %s%s)", strings.Replace(name, "Rotation", "Angle", 1), list, argument, t.addresses(t.variable()))
}

// tagged reports whether the subject is in an element of a slice that has room for a Tag.
func (t *tally) tagged() bool {
	return t.q.element != 0 && t.q.layout.typ.Kind() == reflect.Struct && t.q.borders.access(t.q.layout.typ) == open
}

// hasTag reports whether the subject is in an element that has a Tag already.
func (t *tally) hasTag() bool { return t.q != nil && t.tagged() && t.q.layout.tagPath != "" }

// tagging returns the advice and the code that list each element through a Tag.
func (t *tally) tagging(where string) (advice, code string) {
	advice = "list each " + where + "with %s"
	if !t.hasTag() {
		advice = "give " + t.elementName() + " a field tag of type plain.Tag, and " + advice
	}
	return advice, t.listing(true)
}

// tracking returns the call that tracks the subject in its component.
func (t *tally) tracking() string {
	name, argument := t.call()
	result := "*" + t.q.spell(t.q.typ)
	if t.width > 1 {
		result = fmt.Sprintf("(%s %s)", "x, y, z"[:3*t.width-2], result)
	}
	root := "c"
	if kind := t.q.component.Typ().Kind(); kind == reflect.Pointer {
		root = "(*c)"
	}
	return fmt.Sprintf("inbetween.Track%s(p, %s, %sfunc(c *%s) %s { return %s })",
		name, t.q.componentVariable(), argument, t.q.spell(t.q.component.Typ()), result, t.addresses(root))
}

const marker = "components.TransformInterpolation"

func (t *tally) notEased() (seen, advice, code string) {
	seen = fmt.Sprintf("moves by about %s a step and is not eased", figure(t.speed, 2))
	if t.cadence > 1 {
		seen = fmt.Sprintf("moves by about %s every %d steps and is not eased", figure(t.speed, 2), t.cadence)
	}
	q := t.q
	var also string
	if q.component != nil && (q.rules.Interpolate|q.rules.Extrapolate)&motion.Values == 0 {
		also = ", and give the entity " + marker
	}
	switch {
	case t.unmarked, q.observed:
		return seen, "it has no marker, so set Options.InterpolateAll or give the entity %s", marker
	case q.private && q.component != nil:
		return seen, "another package keeps it, so read it with %s and draw what the track's Drawn returns" + also, "inbetween.ObservePose"
	case q.private:
		return seen, "another package keeps it, so copy it to a field in each step, draw from that, and list it with %s", "plain.Track"
	case q.copied:
		return seen, "a value in a map or an interface has no address, so keep a pointer there, and list it in plain.Track with %s", t.listing(false)
	case q.component != nil && !q.many:
		return seen, "track it with %s" + also, t.tracking()
	case t.tagged() && !q.inArray:
		advice, code = t.tagging("in plain.Track ")
		return seen, advice, code
	default:
		return seen, "list it in plain.Track with %s", t.listing(false)
	}
}

func (t *tally) elementName() string {
	if t.q == nil || !t.tagged() {
		return "the element"
	}
	return cmp.Or(typeName(t.q.layout.typ), "the element")
}

// offset returns the code for a vector, and the suffix of the method that takes it.
func offset(by curves.Vec) (suffix, code string) {
	switch {
	case by.Z != 0:
		return "3D", fmt.Sprintf("inbetween.Vec3{Z: %s}", figure(by.Z, 4))
	case by.Y != 0:
		return "", fmt.Sprintf("dmath.Vec2{Y: %s}", figure(by.Y, 4))
	default:
		return "", fmt.Sprintf("dmath.Vec2{X: %s}", figure(by.X, 4))
	}
}

func (t *tally) streak() (seen, advice, code string) {
	l, snap := t.leap, "p.Snap(e)"
	if t.plain {
		snap = fmt.Sprintf("plain.Snap(things, %s)", t.address(t.variable(), 0))
	}
	seen = fmt.Sprintf("wraps round by %s, which is drawn as a streak", figure(l.wrap.Length(), 4))
	switch {
	case l.radians:
		seen = "wraps at 2π but is eased as degrees, so it spins back"
		if t.field == "Transform.LocalRotation" {
			return seen, "set %s in the Options", "RotationUnit: inbetween.Radians"
		}
		return seen, "give its unit as %s", "inbetween.Radians"
	case l.periodic && t.q != nil && (t.plain || t.q.component != nil && !t.q.many):
		wrapped := tally{subject: t.subject, course: course{period: l.wrap.Length()}}
		if t.plain {
			return seen, "in place of plain.Value, list it with %s", wrapped.listing(false)
		}
		return seen, "in place of TrackValue, track it with %s", wrapped.tracking()
	case l.periodic:
		return seen, "ease it with %s, or inbetween.TrackWrapped in a component", "plain.Wrapped"
	case l.wrap != curves.Vec{} && (t.plain || t.role == position):
		suffix, by := offset(l.wrap)
		code = fmt.Sprintf("p.Shift%s(e, %s)", suffix, by)
		for axis := 0; t.plain && axis < t.width; axis++ {
			if along := l.wrap.At(axis); along != 0 {
				code = fmt.Sprintf("plain.Shift(things, %s, %s)", t.address(t.variable(), axis), figure(along, 4))
			}
		}
		return seen, "call %s in place of the write, or " + snap + " beside it if this is a respawn", code
	default:
		return fmt.Sprintf("leaps by %s in one step, which is drawn as a streak", figure(l.length, 3)), "call %s where it is teleported", snap
	}
}

func (t *tally) writtenOutside() (advice, code string) {
	const inStep = "move it in the step, or if it is only for the picture call %s in place of the write"
	switch {
	case t.plain:
		return inStep, fmt.Sprintf("plain.Nudge(things, %s, by)", t.address(t.variable(), t.axis))
	case t.role == position && t.width == 3:
		return inStep, "p.Nudge3D(e, by)"
	case t.role == position:
		return inStep, "p.Nudge(e, by)"
	}
	optOut := cmp.Or(map[role]string{angle: "NoRotationEasing", scale: "NoScaleEasing"}[t.role], "NoTransformEasing")
	return "change it in the step, or if each frame is meant to set it give the entity %s", "components." + optOut
}

func (t *tally) finding(kind Kind) Finding {
	var seen, advice, code string
	switch kind {
	case NotEased:
		seen, advice, code = t.notEased()
	case Streak:
		seen, advice, code = t.streak()
	case WrittenOutside:
		seen = "is written outside the steps again and again, so the simulation depends on the frame rate"
		advice, code = t.writtenOutside()
	case SkipsSteps:
		seen = fmt.Sprintf("moves only every %d steps, so it darts and waits", t.wait)
		advice, code = "give the entity components.EaseOver, and call %s", fmt.Sprintf("components.EaseOver.SetValue(entry, %d)", t.wait)
		if t.plain {
			advice, code = "EaseOver is for entities, so %s", fmt.Sprintf("move it by %s in every step", figure(t.speed/float64(t.wait), 3))
		}
	case Swapped:
		seen = "is eased from one element's place to another's when its slice is sorted or removed from"
		advice, code = t.tagging("")
	case LimitReached:
		seen = [...]string{
			tooMany: fmt.Sprintf("was not read in full, for the limit is %d numbers in the world and as many in the game", maxNumbers),
			tooLong: fmt.Sprintf("was not read in full, for the limit is %d elements", maxElements),
			tooDeep: fmt.Sprintf("was not read in full, for the limit on depth is %d links", maxDepth),
		}[t.limit]
		advice, code = "watch a smaller scene, or accept that with %s", fmt.Sprintf("watch.Ignore(%q)", t.field)
	}
	return Finding{Kind: kind, Field: t.field, Cure: code, sentence: fmt.Sprintf("%s %s; %s.", t.title, seen, fmt.Sprintf(advice, code))}
}
