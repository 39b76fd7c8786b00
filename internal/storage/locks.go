package storage

import (
	"reflect"
	"slices"
	"sync"
)

// This file tells from its type that a value may belong to another goroutine.

var lockTypes = []reflect.Type{reflect.TypeFor[sync.Mutex](), reflect.TypeFor[sync.RWMutex](), reflect.TypeFor[sync.Cond]()}

// lockDepth is how many pointers, lists and wrappers may lie round a lock, since a type may contain itself.
const lockDepth = 16

// HasLock reports whether one of a struct's fields is a lock and nothing more: a mutex or
// a sync.Cond under any name, an interface with Lock and Unlock, or a pointer, list or
// struct that holds only those.
func HasLock(t reflect.Type) bool {
	for i := range t.NumField() {
		if isLock(t.Field(i).Type, lockDepth) {
			return true
		}
	}
	return false
}

func isLock(t reflect.Type, depth int) bool {
	if depth == 0 {
		return false
	}
	switch t.Kind() {
	case reflect.Interface:
		return t.Implements(reflect.TypeFor[sync.Locker]())
	case reflect.Pointer, reflect.Array, reflect.Slice:
		return isLock(t.Elem(), depth-1)
	case reflect.Struct:
		return slices.ContainsFunc(lockTypes, t.ConvertibleTo) || holdsOnlyLocks(t, depth-1)
	}
	return false
}

func holdsOnlyLocks(t reflect.Type, depth int) (found bool) {
	for i := range t.NumField() {
		field := t.Field(i)
		if field.Name == "_" { // padding
			continue
		}
		if !isLock(field.Type, depth) {
			return false
		}
		found = true
	}
	return found
}
