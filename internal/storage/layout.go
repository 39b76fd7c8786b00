package storage

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"
)

// These mirror private types of donburi v1.15.7, field for field.
type (
	storageLayout struct{ storages [][]Pointer }
	entryLayout   struct {
		World  Pointer
		id     uint32
		entity donburi.Entity
		loc    *locationLayout
	}
	locationLayout struct {
		Archetype, Component int
		Valid                bool
	}
	parentLayout    struct{ Parent *entryLayout }
	transformLayout struct {
		LocalPosition dmath.Vec2
		LocalRotation float64
		LocalScale    dmath.Vec2
		hasParent     bool
	}
)

// parentLink is the private component that the transform package puts on a child.
var parentLink = findComponent(reflect.TypeFor[transform.TransformData]().PkgPath(), "hierarchyParentData")

func findComponent(pkg, name string) donburi.IComponentType {
	for _, c := range donburi.AllComponentTypes() {
		if t := c.Typ(); t != nil && t.PkgPath() == pkg && t.Name() == name {
			return c
		}
	}
	return nil
}

// checkLayout turns a donburi that has changed underneath into an error, where
// it would otherwise be memory corruption. A game's go.mod can select a later
// donburi than the tests ever saw.
func checkLayout() error {
	storage := reflect.TypeOf(donburi.StorageAccessor{}.Components.Storage).Out(0).Elem()
	err := errors.Join(
		sameLayout(reflect.TypeFor[storageLayout](), storage),
		sameLayout(reflect.TypeFor[entryLayout](), reflect.TypeFor[donburi.Entry]()),
		sameLayout(reflect.TypeFor[transformLayout](), reflect.TypeFor[transform.TransformData]()),
	)
	if parentLink == nil {
		err = errors.Join(err, errors.New("the transform package has no component hierarchyParentData"))
	} else {
		err = errors.Join(err, sameLayout(reflect.TypeFor[parentLayout](), parentLink.Typ()))
	}
	if err != nil {
		return fmt.Errorf("this version of donburi is not supported; require v1.15.7 in go.mod: %w", err)
	}
	return nil
}

func sameLayout(ours, theirs reflect.Type) error {
	if ours == reflect.TypeFor[Pointer]() && (theirs.Kind() == reflect.Pointer || theirs == reflect.TypeFor[unsafe.Pointer]()) {
		return nil
	}
	if ours.Kind() != theirs.Kind() || ours.Size() != theirs.Size() {
		return fmt.Errorf("%v is not laid out as %v", theirs, ours)
	}
	switch ours.Kind() {
	case reflect.Pointer, reflect.Slice:
		return sameLayout(ours.Elem(), theirs.Elem())
	case reflect.Struct:
		for i := range ours.NumField() {
			field := ours.Field(i)
			twin, found := theirs.FieldByName(field.Name)
			if !found || twin.Offset != field.Offset {
				return fmt.Errorf("%v has no field %s at offset %d", theirs, field.Name, field.Offset)
			}
			if err := sameLayout(field.Type, twin.Type); err != nil {
				return err
			}
		}
	default:
	}
	return nil
}
