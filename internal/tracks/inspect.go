package tracks

import (
	"github.com/inbetween/inbetween/internal/motion"
	"github.com/inbetween/inbetween/internal/storage"
)

// This file is what package diagnose asks. None of it changes anything.

// Rules returns what options and markers ask for the archetype with the given index.
func (s *Set) Rules(index int) motion.Rules { return s.rulesOf(storage.ArchetypeAt(s.World, index)) }

// Addresses returns where a component has the field's numbers, or none if the accessor panics on it.
func (c *Field) Addresses(component storage.Pointer) motion.Fields { return c.try(component) }
