package storage

import (
	"unsafe"

	dmath "github.com/yohamta/donburi/features/math"
)

// A Pointer is the address of a component or of one of its fields. It keeps
// what it points at alive. The zero value is nil.
type Pointer struct{ p unsafe.Pointer }

// PointerTo forgets the type of p.
func PointerTo[T any](p *T) Pointer { return Pointer{unsafe.Pointer(p)} }

// As gives p its type back. T must be laid out as the type that p was made from.
func As[T any](p Pointer) *T { return (*T)(p.p) }

// Word is As for any eight bytes. It and the next three cost the inliner less than
// As does, which the innermost loops depend on.
func (p Pointer) Word() *uint64 { return (*uint64)(p.p) }

// Float is As for a float64.
func (p Pointer) Float() *float64 { return (*float64)(p.p) }

// Differs reports whether the eight bytes at p are not those of v.
func (p Pointer) Differs(v *float64) bool { return *(*uint64)(p.p) != *(*uint64)(unsafe.Pointer(v)) }

// SetBoth writes the same eight bytes at p and into v.
func (p Pointer) SetBoth(v *float64, bits uint64) {
	*(*uint64)(p.p), *(*uint64)(unsafe.Pointer(v)) = bits, bits
}

// IsNil reports whether p points at nothing.
func (p Pointer) IsNil() bool { return p.p == nil }

// Address returns p as a number, which stays the same while p is kept.
func (p Pointer) Address() uintptr { return uintptr(p.p) }

// SizeOf returns the size of a T in bytes.
func SizeOf[T any]() uintptr {
	var v T
	return unsafe.Sizeof(v)
}

// SameWord is SameBits for a float64, at less cost.
func SameWord(a, b *float64) bool {
	return *(*uint64)(unsafe.Pointer(a)) == *(*uint64)(unsafe.Pointer(b))
}

// SameWords is SameBits for a Vec2.
func SameWords(a, b *dmath.Vec2) bool {
	return *(*[2]uint64)(unsafe.Pointer(a)) == *(*[2]uint64)(unsafe.Pointer(b))
}

// SameBits reports whether a and b hold the same bytes, which unlike == is true
// of a NaN and its copy.
func SameBits[T any](a, b *T) bool {
	n := unsafe.Sizeof(*a)
	return unsafe.String((*byte)(unsafe.Pointer(a)), n) == unsafe.String((*byte)(unsafe.Pointer(b)), n)
}
