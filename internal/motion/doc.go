// Package motion is the list of what moved, and the rules for what goes into it.
// It knows nothing of entities.
//
// Each step lists the numbers that moved in it. A frame walks the list and draws;
// the next step walks it and restores.
//
//   - A [Slot] is a number in the game's memory, with its true value and the
//     value on show. It notices an outside write.
//   - A [Line] is a slot with a start and an end, and a [List] is all lines.
//   - A [Curve] bends the lines of one position, angle, scale or value: by a
//     prediction, a cubic, a move over several steps, or a fading correction.
//   - A [Body] is one thing's numbers, wherever they are now, with the [Style]
//     that says how they are eased and the [Record] of where they started.
//
// Package tracks finds the bodies' addresses and keeps their records. What is done to them is here:
//
//   - step.go turns a step into lines, and filter.go spares what stands still.
//   - curve.go, follow.go and rotation.go shape curves.
//   - writes.go adopts outside writes, and rebind.go follows numbers to new addresses.
//   - jumps.go has Snap, Shift and StartFrom; adjust.go has nudges and the game's own curves.
//   - correct.go and takeover.go have corrections, and rebase.go a change of parents.
package motion
