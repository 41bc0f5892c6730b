package main

import (
	"slices"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
)

// heroSheet has the player's ship rolled left, level and rolled right.
func heroSheet() pixelart.Picture {
	h := hull{
		box(iron, 1, 1, 6, 5, 12),
		box(steel, 1, 11, -4, 13, 8),
		polygon(blue, 1, 2, -4, 14, 5, 14, 10, 9, 8, 2, 9),
		polygon(gold, 0, 9, 3, 11, 4.5, 11, 8, 9, 7),
		polygon(steel, 2, 4, -4, 6, -4, 7, 0, 7, 9, 3, 10, 3, 0),
		polygon(steel, 3, 0, -15, 1, -14, 3, -7, 4, 1, 3, 8, 0, 11),
		oval(cyan, 2, 0, -3, 2, 4.6),
		box(blue, 0, 0, 4, 1, 9),
	}
	return pixelart.Sheet(32, 32, h.draw(32, 32, pose{roll: -1}), h.draw(32, 32, pose{}), h.draw(32, 32, pose{roll: 1}))
}

// enemySheet has the enemies in the order of the game's kinds. They face down.
func enemySheet() pixelart.Picture {
	dart := hull{
		box(iron, 1, 0, -8, 3, -3),
		polygon(red, 2, 0, -4, 5, -5, 9, -9, 10, -2, 6, 4, 0, 6),
		polygon(steel, 2, 0, -6, 3, -4, 3, 3, 0, 11),
		oval(gold, 0, 0, 1, 1.4, 2.6),
	}
	moth := hull{
		polygon(iron, 1, 2, 3, 6, 4, 6, 9, 3, 12, 4, 7),
		polygon(green, 2, 1, -2, 6, -10, 12, -9, 14, -2, 12, 7, 9, 1, 1, 4),
		oval(gold, 0, 9, -5, 1.8, 1.8),
		oval(iron, 3, 0, -1, 4, 8),
		oval(pink, 2, 0, 2, 2.4, 3),
	}
	lancer := hull{
		polygon(iron, 1, 0, -7, 9, -10, 9, -5, 0, 1),
		polygon(gold, 2, 6, -12, 10, -7, 9, 2, 6, 9, 5, -2),
		polygon(gold, 3, 0, -10, 3, -8, 4, -1, 1, 14, 0, 14),
		oval(red, 1, 0, -2, 2, 3.4),
	}
	spinner := hull{
		polygon(steel, 1, 0, 15, 3, 10, 3, 0, 0, 0).around(6),
		oval(red, 4, 0, 0, 10, 10),
		box(iron, 0, 0, 5, 1, 10).around(6),
		oval(iron, 1, 0, 0, 6, 6),
		oval(gold, 3, 0, 0, 4, 4),
	}
	gunship := hull{
		box(iron, 1, 3, -17, 8, -8),
		box(steel, 1, 13, 4, 16, 15),
		polygon(violet, 2, 0, -10, 12, -12, 19, -6, 19, 3, 10, 6, 0, 4),
		polygon(iron, 2, 11, -13, 15, -15, 18, -9, 18, 7, 14, 10, 11, 7),
		box(pink, 0, 14, -7, 15, 4),
		box(steel, 1, 0, 8, 2, 18),
		polygon(violet, 4, 0, -15, 5, -13, 8, -4, 7, 7, 3, 13, 0, 13),
		box(gold, 0, 0, -10, 3, -9), box(gold, 0, 0, -7, 4, -6),
		oval(pink, 2, 0, 3, 3.2, 4.4),
	}
	courier := hull{
		polygon(iron, 1, 0, -3, 13, -5, 13, 3, 0, 3),
		oval(gold, 2, 11, -1, 3, 8),
		polygon(steel, 3, 0, -10, 4, -10, 8, -5, 8, 5, 4, 10, 0, 10),
		oval(cyan, 3, 0, 0, 4.5, 5.5),
	}
	return withFlashes(40, 40, 0.45, dart, moth, lancer, spinner, gunship, courier, rock(1), rock(0.5))
}

// rock is lumpy and cratered. The game tumbles it, which hides its symmetry.
func rock(size float64) hull {
	corners := []float64{0, -15, 6, -14, 9, -9, 14, -6, 13, 1, 15, 6, 9, 13, 3, 12, 0, 14}
	for i := range corners {
		corners[i] *= size
	}
	return hull{
		polygon(stone, 6*size, corners...),
		oval(stone, 2, 0, -6*size, 5*size, 4*size),
		oval(stone, 2, 8*size, 5*size, 3*size, 4*size),
		oval(gold, 0, 0, 4*size, 1.2, 1.2),
	}
}

// bossSheet has the boss in each phase, as its wings and then its arms are shot
// away. It is large and always under fire, so its flash is a gentle one.
func bossSheet() pixelart.Picture {
	wings := hull{
		box(steel, 1, 49, 8, 52, 26),
		polygon(iron, 2, 28, -18, 44, -24, 56, -12, 56, 6, 28, 8),
		polygon(red, 3, 40, -22, 50, -34, 54, -22, 62, -8, 61, 12, 57, 24, 54, 10, 44, 12, 41, 2),
		polygon(gold, 0, 47, -15, 49, -17, 57, -6, 57, -2),
		polygon(gold, 0, 46, -9, 48, -11, 56, 0, 56, 4),
		oval(pink, 2, 49, 6, 2.6, 2.6),
	}
	arms := hull{
		box(iron, 2, 25, -32, 34, -16),
		box(gold, 0, 27, -33, 32, -32),
		polygon(iron, 2, 8, -18, 30, -14, 30, 8, 8, 12),
		box(pink, 0, 16, -6, 26, -5), box(pink, 0, 16, -1, 26, 0),
		box(steel, 1, 26, 14, 29, 33), box(steel, 1, 31, 14, 34, 33),
		polygon(violet, 4, 23, -20, 29, -26, 37, -20, 40, -4, 38, 16, 33, 23, 26, 23, 22, 12),
		box(iron, 1, 27, -16, 34, -13), box(iron, 1, 27, -11, 34, -8),
		oval(iron, 1, 30, 8, 6, 6),
		oval(gold, 3, 30, 8, 4, 4),
	}
	body := hull{
		box(iron, 2, 3, -37, 12, -22),
		box(gold, 0, 5, -38, 10, -37),
		polygon(steel, 2, 7, 12, 16, 10, 15, 26, 7, 38, 9, 26),
		polygon(iron, 2, 0, -20, 22, -14, 23, 4, 12, 20, 4, 28, 0, 28),
		polygon(violet, 5, 0, -31, 10, -28, 18, -16, 19, 2, 12, 17, 0, 23),
		polygon(red, 2, 0, -34, 3, -30, 6, -18, 0, -10),
		polygon(gold, 0, 9, -22, 11, -22, 15, -13, 13, -13),
		oval(steel, 2, 0, 2, 12, 12),
		oval(iron, 1, 0, 2, 9, 9),
		oval(pink, 5, 0, 2, 7, 7),
	}
	return withFlashes(128, 80, 0.2, slices.Concat(wings, arms, body), slices.Concat(arms, body), body)
}

// withFlashes draws each hull twice: as it is, and just hit.
func withFlashes(width, height int, glare float64, hulls ...hull) pixelart.Picture {
	var frames []pixelart.Picture
	for _, h := range hulls {
		frames = append(frames, h.draw(width, height, pose{}), h.draw(width, height, pose{glare: glare}))
	}
	return pixelart.Sheet(width, height, frames...)
}
