package game

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const springSpeed = 480

// item is something that stays put until the fox touches it.
type item int

const (
	coin item = iota
	spring
	lantern
	litLantern
	star
)

func (p *play) spawnItem(o *tiled.Object) {
	switch o.Class {
	case "coin":
		c := p.items.Spawn(o.Pos, coin)
		c.Play(p.spin)
		c.Seek(time.Duration(o.Pos.X) * 4 * time.Millisecond) // so that a row of them ripples
		p.tally.offered++
	case "spring":
		s := p.items.Spawn(o.Pos, spring)
		s.Play(p.boing)
		s.Seek(p.boing.Duration())
	case "checkpoint":
		c := p.items.Spawn(o.Pos, lantern)
		c.Shape, c.Offset = collision.Box(12, 192), geom.V(0, -96) // too tall to jump over
		c.Play(p.unlit)
	case "goal":
		s := p.items.Spawn(o.Pos, star)
		s.Shape, s.Offset = collision.Box(24, 96), geom.V(0, -14)
		s.Play(p.shine)
		p.shed(p.l, s.Bounds().Center())
	}
}

func (p *play) meetItem(f *hs2d.Actor[fox], i *hs2d.Actor[item]) {
	switch i.Data {
	case coin:
		p.tally.coins++
		p.sparkles.Burst(i.Bounds().Center(), 7)
		p.l.PlaySoundAt(p.sounds.coin, i.Pos)
		i.Kill()
	case spring:
		if f.Vel.Y > 0 {
			p.launch(springSpeed, false)
			p.l.PlaySoundAt(p.sounds.spring, i.Pos)
			i.Seek(0)
		}
	case lantern:
		flame := i.Pos.Add(geom.V(4, -20))
		i.Data, i.Ghost, p.checkpoint = litLantern, true, i.Pos
		p.l.PlaySoundAt(p.sounds.lantern, i.Pos)
		i.Play(p.burn)
		p.shed(p.l, flame)
		p.sparkles.Burst(flame, 20)
	case star:
		p.begin(cheering)
		f.Ghost = true
		p.l.SetMusic(nil, 100*time.Millisecond)
		p.l.PlaySound(p.sounds.fanfare)
		p.sparkles.Burst(i.Bounds().Center(), 40)
		p.l.Tweens.Float(&i.Pos.Y, i.Pos.Y-160, tween.Options{Duration: 1600 * time.Millisecond, Ease: tween.InBack})
	case litLantern:
	}
}
