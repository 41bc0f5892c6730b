// Package paths finds paths round the walls of a [collision.Grid], by A* or with a flow
// field.
//
// Start with a [Map], which records where an agent of one size can stand and what the
// ground costs. A [Finder] runs A* on it for one agent, and a [Walker] follows the
// resulting path. A [Field] is a flow field: one search that steers any number of agents
// to the same goals.
//
// Agents move in eight directions and never cut a corner. Both kinds of search can be
// spread over several steps, by giving each call an amount of work, counted in cells. How
// the work is divided does not change the result. Costs are integers, so every platform
// finds the same paths, and a snapshot may be taken in the middle of a search.
//
// Nothing allocates after the constructors, unless a Field is given more goals than it has
// room for. The types have no locks, but Finders and Fields only read their Map.
package paths
