package motion

import (
	"math"

	"github.com/inbetween/inbetween/internal/curves"
	"github.com/inbetween/inbetween/internal/storage"
)

// A Kind is how a number is stored in the game's memory.
type Kind uint8

// The kinds. Those of eight bytes come first.
const (
	Float64 Kind = iota
	int64Kind
	uint64Kind
	int32Kind
	uint32Kind
	int16Kind
	uint16Kind
	int8Kind
	uint8Kind
	float32Kind
	// Blended is a value of the game's own type, which a number stands for; see [Blend].
	Blended
)

// Number is the types that have a kind of their own.
type Number interface {
	~float32 | ~float64 | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// KindOf returns the kind of N.
func KindOf[N Number]() Kind {
	one, size := N(1), storage.SizeOf[N]()
	switch {
	case one/2 != 0 && size == 8:
		return Float64
	case one/2 != 0:
		return float32Kind
	case -one < 0:
		return [...]Kind{1: int8Kind, 2: int16Kind, 4: int32Kind, 8: int64Kind}[size]
	default:
		return [...]Kind{1: uint8Kind, 2: uint16Kind, 4: uint32Kind, 8: uint64Kind}[size]
	}
}

// A Word is a number exactly as stored: a float's bits, or an integer widened to 64.
type Word = uint64

// Whole reports whether the kind holds only whole numbers.
func (k Kind) Whole() bool { return k >= int64Kind && k <= uint8Kind }

func (k Kind) load(at storage.Pointer) Word {
	if k <= uint64Kind {
		return *at.Word()
	}
	return k.loadNarrow(at)
}

func (k Kind) loadNarrow(at storage.Pointer) Word {
	switch k {
	case float32Kind, uint32Kind:
		return Word(*storage.As[uint32](at))
	case int32Kind:
		return Word(*storage.As[int32](at))
	case int16Kind:
		return Word(*storage.As[int16](at))
	case uint16Kind:
		return Word(*storage.As[uint16](at))
	case int8Kind:
		return Word(*storage.As[int8](at))
	case uint8Kind:
		return Word(*storage.As[uint8](at))
	default:
		return 0 // a blended value is read through its cell
	}
}

func (k Kind) store(at storage.Pointer, w Word) {
	switch k {
	case Float64, int64Kind, uint64Kind:
		*at.Word() = w
	case float32Kind, int32Kind, uint32Kind:
		*storage.As[uint32](at) = uint32(w)
	case int16Kind, uint16Kind:
		*storage.As[uint16](at) = uint16(w)
	case int8Kind, uint8Kind:
		*storage.As[uint8](at) = uint8(w)
	case Blended:
		cellAt(at).put(math.Float64frombits(w))
	}
}

// A float64 cannot hold every integer, so an integer is eased as its distance
// from its true value: its origin. A float's origin is zero.

func (k Kind) origin(truth Word) float64 {
	switch {
	case !k.Whole():
		return 0
	case k == uint64Kind:
		return float64(truth)
	default:
		return float64(int64(truth))
	}
}

// number returns w, measured from the origin that truth gives.
func (k Kind) number(w, truth Word) float64 {
	switch k {
	case Float64, Blended:
		return math.Float64frombits(w)
	case float32Kind:
		return float64(math.Float32frombits(uint32(w)))
	default:
		return float64(int64(w - truth))
	}
}

// word is the inverse of number. An integer is rounded, and stops at the ends of its range.
func (k Kind) word(v float64, truth Word) Word {
	switch {
	case k == float32Kind:
		return Word(math.Float32bits(float32(v)))
	case !k.Whole():
		return math.Float64bits(v)
	}
	low, high := k.bounds()
	switch {
	case v >= float64(high-truth):
		return high
	case -v >= float64(truth-low):
		return low
	case v >= 0:
		return truth + Word(math.Floor(v+0.5))
	case v < 0:
		return truth - Word(-math.Floor(v+0.5))
	default:
		return truth // NaN
	}
}

func (k Kind) bounds() (low, high Word) {
	// The integer kinds come in pairs of a width, the signed one first.
	bits := 64 >> ((k - int64Kind) / 2)
	unsigned := (k-int64Kind)%2 == 1
	allOnes := Word(math.MaxUint64) >> (64 - bits)
	if unsigned {
		return 0, allOnes
	}
	return ^(allOnes >> 1), allOnes >> 1
}

func (k Kind) value(w Word) float64 {
	if k.Whole() {
		return k.origin(w)
	}
	return k.number(w, 0)
}

// add returns w + by, as the game's own += would: an integer that passes one end
// of its range comes in at the other.
func (k Kind) add(w Word, by float64) Word {
	if k.Whole() && math.Abs(by) < math.MaxInt64 {
		var field Word
		at := storage.PointerTo(&field)
		k.store(at, k.displace(w, by))
		return k.load(at)
	}
	if k == float32Kind {
		by = float64(float32(by))
	}
	return k.word(k.number(w, w)+by, w)
}

// intoRange moves v, which is measured from truth, by the fewest whole periods that
// let an integer hold it: an unsigned angle of -10 degrees is 350. It returns v as it
// is if no number of periods will do.
func (k Kind) intoRange(v float64, truth Word, period float64) float64 {
	if !k.Whole() || period == 0 {
		return v
	}
	low, high := k.bounds()
	lowest, highest := -float64(truth-low)-0.5, float64(high-truth)+0.5
	moved := v
	if v < lowest {
		moved += math.Ceil((lowest-v)/period) * period
	} else if v >= highest {
		moved -= (math.Floor((v-highest)/period) + 1) * period
	}
	if moved < lowest || moved >= highest {
		return v
	}
	return moved
}

// displace is add for a start, which is never stored, and so may lie beyond the range of an integer.
func (k Kind) displace(w Word, by float64) Word {
	if k.Whole() {
		return w + int64Kind.word(by, 0)
	}
	return k.add(w, by)
}

// Add adds to a number that has no line, as Shift would.
func Add[N Number](v *N, by float64) {
	kind, at := KindOf[N](), storage.PointerTo(v)
	kind.store(at, kind.add(kind.load(at), by))
}

// put stores v. Beyond the kind's range it stores v give or take whole periods, or else the end of the range.
func (k Kind) put(at storage.Pointer, v, period float64) {
	switch k {
	case Float64:
		*at.Float() = v
	case float32Kind:
		k.store(at, k.word(min(max(v, -math.MaxFloat32), math.MaxFloat32), 0))
	default:
		k.store(at, k.word(k.intoRange(v, 0, period), 0))
	}
}

// Round returns v with no more precision than the kind has. It does not look at the range.
func (k Kind) Round(v float64) float64 {
	switch {
	case k.Whole():
		return math.Floor(v + 0.5)
	case k == float32Kind:
		return float64(float32(v))
	default:
		return v
	}
}

// Fits reports whether v is within the range of the kind.
func (k Kind) Fits(v float64) bool {
	stored := k.value(k.word(v, 0))
	return curves.Finite(stored) && (!k.Whole() || math.Abs(stored-v) <= 0.5)
}
