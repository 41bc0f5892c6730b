// Package paths finds ways round the walls of any [collision.Grid].
//
// A [Map] holds where an agent of some size can stand, and what the ground costs.
// A [Finder] runs A* on it for one agent, whose [Walker] then follows the path. A
// [Field] is a flow field: one search that steers any number of agents.
//
// Moves go in eight directions and never cut a corner. Both searches can be spread
// over steps by an amount of work, counted in cells, which has no effect on what
// they find. Costs are integers, so every platform gets the same paths. All state
// is plain data, so a snapshot may be taken in mid-search. Nothing allocates after
// the constructors, unless a Field is given more goals than it has room for.
//
// Finders and Fields only read their Map. None of the types has a lock.
package paths
