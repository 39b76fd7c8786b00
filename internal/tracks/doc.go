// Package tracks ties package motion to a donburi world. It finds the game's numbers,
// keeps their records, and follows them when they move. Package systems says what is
// done to them, and when.
//
//   - A [Set] is all that one plugin eases, and the one list of lines that it shares.
//   - A [Track] is one tracked field of one component type: Transform, or the game's own.
//   - A [Group] is the values outside the ECS that one function lists.
//   - A [Table] is what the systems walk: a track's entities in one archetype, or a group.
//   - A [Row] is one entity or value of a table, with its body, at the moment of use.
//   - A [Mover] is an entity that has lines, with where they were found.
//
// There are two ways to a row. A system walks a table (walk.go), and a call about one
// entity or value uses Look or Edit (row.go).
package tracks
