package pool

type Sample = sample

func (g *Gauge) Sample() Sample { return g.sample() }
