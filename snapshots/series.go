package snapshots

import (
	"errors"
	"fmt"
	"time"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/inbetween/inbetween"
	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/snapshots/internal/buffer"
)

// A Series is one more field of every entity in a [History]: what a [Channel] is to
// a stream. Make one with [KeepValue] or its kin; the zero value is not usable.
type Series[K comparable, V any] struct {
	history *History[K]
	rules   buffer.Rules[V]
	buffers map[K]*buffer.Archive[V]
}

// KeepValue adds a plain number to a history, as a stream plays one from inbetween.TrackValue.
// For all the Keep functions, a nil history is an error.
func KeepValue[K comparable](h *History[K]) (*Series[K, float64], error) {
	return keep(h, buffer.Rules[float64]{Kind: buffer.Value}, false)
}

// KeepRotation adds an angle to a history, as from inbetween.TrackRotation.
func KeepRotation[K comparable](h *History[K], unit inbetween.AngleUnit) (*Series[K, float64], error) {
	return keepAngle(h, buffer.Angle, unit)
}

func keepAngle[K comparable, V any](h *History[K], kind buffer.Kind[V], unit inbetween.AngleUnit) (*Series[K, V], error) {
	turn := curves.Turn(unit)
	if turn == 0 {
		return nil, fmt.Errorf("snapshots: the unit of a history's rotation is %d; it must be Degrees or Radians", unit)
	}
	if h != nil && h.options.LiteralRotation {
		turn = 0
	}
	return keep(h, buffer.Rules[V]{Kind: kind, Turn: turn}, false)
}

// KeepWrapped adds a number that wraps at period to a history, as from inbetween.TrackWrapped.
func KeepWrapped[K comparable](h *History[K], period float64) (*Series[K, float64], error) {
	if period <= 0 || !curves.Finite(period) {
		return nil, fmt.Errorf("snapshots: the period of KeepWrapped is %v; it must be finite and above 0", period)
	}
	return keep(h, buffer.Rules[float64]{Kind: buffer.Wrapped(period)}, false)
}

// KeepPosition adds a further position to a history, as from inbetween.TrackPosition.
func KeepPosition[K comparable](h *History[K]) (*Series[K, dmath.Vec2], error) {
	return keep(h, buffer.Rules[dmath.Vec2]{Kind: buffer.Position}, true)
}

// KeepPosition3D adds a position in three dimensions to a history, as from inbetween.TrackPosition3D.
func KeepPosition3D[K comparable](h *History[K]) (*Series[K, inbetween.Vec3], error) {
	return keep(h, buffer.Rules[inbetween.Vec3]{Kind: buffer.Position3D}, true)
}

// KeepQuaternion adds a rotation in three dimensions to a history, as from inbetween.TrackQuaternion.
func KeepQuaternion[K comparable](h *History[K]) (*Series[K, inbetween.Quat], error) {
	return keep(h, buffer.Rules[inbetween.Quat]{Kind: buffer.Quaternion}, false)
}

// KeepBlended adds a value with the game's own blend to a history, as from
// inbetween.TrackBlended. blend must not call the history.
func KeepBlended[V, K comparable](h *History[K], blend func(start, end V, alpha float64) V) (*Series[K, V], error) {
	if blend == nil {
		return nil, errors.New("snapshots: KeepBlended needs a function, not nil")
	}
	return keep(h, buffer.Rules[V]{Kind: buffer.Blended(blend)}, false)
}

// KeepDiscrete adds a value of any type that is never blended to a history, as from [Discrete].
func KeepDiscrete[V any, K comparable](h *History[K]) (*Series[K, V], error) {
	return keep(h, buffer.Rules[V]{Kind: buffer.Discrete[V]()}, false)
}

func keep[K comparable, V any](h *History[K], rules buffer.Rules[V], isPosition bool) (*Series[K, V], error) {
	if h == nil {
		return nil, errors.New("snapshots: the history is nil; check the error from NewHistory")
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	rules.Style = h.options.Playback.style(&h.unchanged.Times)
	rules.Complete = true
	if isPosition {
		rules.JumpDistance = h.options.Playback.SnapDistance
	}
	s := &Series[K, V]{history: h, rules: rules, buffers: map[K]*buffer.Archive[V]{}}
	h.all = append(h.all, s)
	return s, nil
}

// Record is [History.Record] for this field.
func (s *Series[K, V]) Record(key K, serverTime time.Duration, value V) error {
	return s.record(key, serverTime, value, false)
}

// RecordJump is Record for a value that was sent as a jump.
func (s *Series[K, V]) RecordJump(key K, serverTime time.Duration, value V) error {
	return s.record(key, serverTime, value, true)
}

// At is [History.At] for this field. Its last value holds for as long as the
// history has any record of the entity.
func (s *Series[K, V]) At(key K, serverTime time.Duration) (V, error) {
	s.history.mu.Lock()
	defer s.history.mu.Unlock()
	value, ok := s.at(key, serverTime)
	if !ok {
		return value, ErrNotKept
	}
	return value, nil
}

func (s *Series[K, V]) record(key K, serverTime time.Duration, value V, jump bool) error {
	v, err := checked(&s.rules.Kind, value, jump)
	if err != nil {
		return err
	}
	s.history.mu.Lock()
	defer s.history.mu.Unlock()
	at, err := s.history.admit(key, serverTime, s.full(key))
	if err == nil {
		s.add(key, at, v)
	}
	return err
}

func (s *Series[K, V]) full(key K) bool {
	b := s.buffers[key]
	return b != nil && b.Len() >= maxRecords
}

func (s *Series[K, V]) add(key K, at time.Duration, v sample[V]) {
	b := s.buffers[key]
	if b == nil {
		b = new(buffer.Archive[V])
		s.buffers[key] = b
	}
	b.Add(v.knot(at), v.velocity)
}

func (s *Series[K, V]) at(key K, serverTime time.Duration) (value V, ok bool) {
	h, b := s.history, s.buffers[key]
	at, ok := h.since(serverTime)
	if !ok || b == nil || at < h.horizon || at > h.lifetimes[key].newest && !h.unchanged.Reaches(at) {
		return value, false
	}
	s.rules.Cuts, s.rules.Jumps = h.lifetimes[key].cuts.Times, h.lifetimes[key].jumps.Times
	return b.At(at, &s.rules)
}

func (s *Series[K, V]) trim(key K, life *lifetime, gone bool) {
	if b := s.buffers[key]; b != nil {
		b.Trim(s.history.horizon, life.cuts.Times)
		if gone || b.Len() == 0 {
			delete(s.buffers, key)
		}
	}
}

// dropAfter returns the time of the newest record that is left.
func (s *Series[K, V]) dropAfter(key K, t time.Duration) (newest time.Duration) {
	if b := s.buffers[key]; b != nil && b.DropAfter(t) {
		return b.End()
	}
	delete(s.buffers, key)
	return -maxSpan
}
