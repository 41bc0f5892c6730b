package game

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

const (
	bannerTime = 2 * second
	chainTime  = 2 * second
	patience   = 3 * second // how long a wave waits for its last enemies to go
	waveCount  = 6          // before the boss
)

// squad is enemies that enter one after another. Each flies away from the edge
// of the screen that the first is nearer to.
type squad struct {
	at    float64 // seconds into the wave
	kind  kind
	count int
	gap   int  // steps between two
	x, dx int  // where the first enters, and how much further along each next one
	gift  item // what the last one leaves
}

type wave struct {
	name   string
	squads [12]squad
}

// waveAt is the design of each wave.
func waveAt(n int) wave {
	switch n {
	case 0:
		return wave{"FIRST CONTACT", [12]squad{
			{0, dart, 6, 13, 50, 0, gem},
			{1.5, dart, 6, 13, 190, 0, gem},
			{2.5, courier, 1, 1, 120, 0, powerUp},
			{4, dart, 6, 13, 30, 8, gem},
			{5, dart, 6, 13, 210, -8, gem},
			{6, moth, 4, 26, 119, 0, gem},
		}}
	case 1:
		return wave{"THE SWARM", [12]squad{
			{0, moth, 5, 26, 60, 0, gem},
			{1, courier, 1, 1, 110, 0, powerUp},
			{1.5, moth, 5, 26, 180, 0, gem},
			{3.5, dart, 8, 11, 24, 6, gem},
			{5, dart, 8, 11, 216, -6, gem},
			{6, lancer, 3, 22, 60, 60, shield},
		}}
	case 2:
		return wave{"HEAVY ESCORT", [12]squad{
			{0, spinner, 2, 40, 30, 170, gem},
			{0.5, gunship, 2, 30, 56, 104, powerUp},
			{1.5, moth, 6, 30, 119, 0, gem},
			{2, dart, 8, 12, 20, 0, gem},
			{3.5, dart, 8, 12, 220, 0, gem},
			{6, gunship, 1, 1, 120, 0, bombUp},
			{7.5, lancer, 4, 18, 30, 60, gem},
			{9, dart, 8, 12, 60, 0, gem},
		}}
	case 3:
		return wave{"ROCKFALL", [12]squad{
			{0, rock, 4, 40, 30, 50, gem},
			{2, rock, 4, 40, 215, -55, gem},
			{3, lancer, 4, 30, 210, -60, gem},
			{4.5, rock, 5, 25, 15, 48, gem},
			{5, courier, 1, 1, 70, 0, shield},
			{7, rock, 5, 20, 225, -48, gem},
			{8, lancer, 5, 14, 30, 45, gem},
		}}
	case 4:
		return wave{"MINEFIELD", [12]squad{
			{0, spinner, 2, 1, 45, 130, gem},
			{2, dart, 10, 10, 20, 5, gem},
			{3, spinner, 3, 50, 210, -80, gem},
			{4, courier, 1, 1, 160, 0, powerUp},
			{5, dart, 10, 10, 220, -5, gem},
			{7, moth, 5, 1, 30, 40, gem},
			{8.5, moth, 5, 1, 210, -40, gem},
		}}
	case 5:
		return wave{"THE BLOCKADE", [12]squad{
			{0, gunship, 3, 35, 48, 72, bombUp},
			{2, lancer, 5, 20, 210, -45, gem},
			{4, moth, 6, 22, 50, 0, gem},
			{4, moth, 6, 22, 190, 0, gem},
			{7, spinner, 1, 1, 110, 0, gem},
			{8, gunship, 2, 1, 185, -130, gem},
			{9, dart, 10, 10, 30, 0, gem},
			{10, dart, 10, 10, 210, 0, gem},
			{11, courier, 1, 1, 120, 0, shield},
		}}
	}
	return wave{name: "THE MATRIARCH"}
}

func (p *play) stepWaves() {
	if p.wave == waveCount && p.waveTime == -bannerTime {
		p.fx.sound.play(alarmCue)
		p.fx.setTune(bossTune)
	} else if p.wave == waveCount && p.waveTime == 0 {
		p.spawnBoss()
	}
	lastEntry := 0
	for _, s := range waveAt(p.wave).squads {
		for i := range s.count {
			entry := int(s.at*second) + i*s.gap
			if lastEntry = max(lastEntry, entry); entry == p.waveTime {
				p.enter(s, i)
			}
		}
	}
	since := p.waveTime - lastEntry
	p.waveTime++
	if since < 0 || since < patience && p.enemies.Len() > 0 || p.enemies.Get(p.boss) != nil || p.over() {
		return
	}
	if p.wave, p.waveTime = p.wave+1, -bannerTime; p.wave > waveCount {
		p.loop, p.wave, p.waveTime = p.loop+1, 0, -3*bannerTime
	}
}

// enter spawns a squad's i'th member.
func (p *play) enter(s squad, i int) {
	data := enemy{kind: s.kind, side: 1}
	if s.x >= Width/2 {
		data.side = -1
	}
	if i == s.count-1 {
		data.gift = s.gift
	}
	p.spawn(geom.V(float64(s.x+i*s.dx), -20), data)
}
