// Package motion is the list of what moved, and the rules for what goes into it.
// It knows nothing of entities.
//
// Each step lists the numbers that moved in it. A frame walks the list and draws;
// the next step walks it and restores.
//
//   - A [Slot] is a number in the game's memory, with its true value and the
//     value on show. It alone judges an outside write.
//   - A [Line] is a slot with a start and an end, and a [List] is all lines.
//   - A [Curve] bends the lines of one position, angle, scale or value: by a
//     prediction, a cubic, a move over several steps, or a fading correction.
//   - A [Body] is one thing's numbers, wherever they are now, with the [Style]
//     that says how they are eased and the [Record] of where they started.
//
// Whoever owns the bodies, an ECS track or a plain list, finds their addresses
// and keeps their records. Everything else is done here, once for all of them.
package motion
