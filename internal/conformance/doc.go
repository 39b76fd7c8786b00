// Package conformance tests the plugin as a game uses it, through its exported
// API. It has no code but its tests, which form four suites:
//
//   - Scenarios state one rule each, with the values that are drawn. They are built
//     on scene_test.go, whose everywhere runs a scenario on every kind of track.
//   - The model suite (model_*) does random things to a plugin and to a simple model
//     of the rules, and compares the two.
//   - The determinism suite (determinism_*) plays a random game with the plugin and
//     without it. Every step must find the same bits in both.
//   - The picture suite (picture_*) compares what is drawn in two random games that
//     differ in one respect.
//
// The last three are seeded and quick. With the flag -long, each of their tests runs
// 20,000 times from a random seed.
package conformance
