package sprite

// A sprite and those that are kept with it are a family, whose members are
// always neighbours in their layer's ring. Each of the others has the node of
// that first sprite, the head, in Set.heads.

// KeepBehind attaches sprite to owner so that it is always drawn directly behind it, as
// for a shadow. Only other attachments of the owner can come between them. The sprite
// follows the owner from layer to layer, and is sorted by the owner's feet. Its Pos is
// not changed.
//
// The attachment lasts until the owner is removed, or the sprite is given a layer,
// another owner or a nil owner. KeepBehind does nothing if either sprite is not in the
// set.
func (s *Set) KeepBehind(sprite, owner *Sprite) { s.keep(sprite, owner, false) }

// KeepInFront is like [Set.KeepBehind], but draws the sprite directly in front of its
// owner, as for a held weapon.
func (s *Set) KeepInFront(sprite, owner *Sprite) { s.keep(sprite, owner, true) }

func (s *Set) keep(sprite, owner *Sprite, inFront bool) {
	node, beside := s.nodeOf(sprite), s.nodeOf(owner)
	switch {
	case node == 0 || node == beside:
		return
	case owner == nil:
		s.release(node)
		return
	case beside == 0:
		return
	case s.headOf(beside) == node: // the two change roles
		s.release(beside)
	}
	first, last := s.cut(node)
	head := s.headOf(beside)
	if !inFront {
		beside = s.prev[beside]
	}
	s.splice(first, last, beside)
	s.setHeads(first, last, head)
	s.families = true
}

// nodeOf returns zero for a sprite that is not in the set.
func (s *Set) nodeOf(sprite *Sprite) int32 {
	if h := s.sprites.HandleOf(sprite); h != 0 {
		return nodeFor(h)
	}
	return 0
}

// headOf returns the head of a sprite's family, which may be itself.
func (s *Set) headOf(node int32) int32 {
	if head := s.heads[node-Layers]; head != 0 {
		return head
	}
	return node
}

func (s *Set) setHeads(first, last, head int32) {
	for node := first; node != s.next[last]; node = s.next[node] {
		s.heads[node-Layers] = head
	}
}

// family returns the ends of the run that holds a node and all that is kept with it.
func (s *Set) family(node int32) (first, last int32) {
	if first, last = node, node; !s.families {
		return first, last
	}
	for s.prev[first] >= Layers && s.heads[s.prev[first]-Layers] == node {
		first = s.prev[first]
	}
	for s.next[last] >= Layers && s.heads[s.next[last]-Layers] == node {
		last = s.next[last]
	}
	return first, last
}

// release takes a sprite out of the family that it is kept in, and puts it just in front.
func (s *Set) release(node int32) {
	if head := s.headOf(node); head != node {
		s.cut(node)
		_, last := s.family(head)
		s.splice(node, node, last)
	}
}

// cut takes a sprite from its owner, and out of its ring with all that is kept with it.
func (s *Set) cut(node int32) (first, last int32) {
	if first, last = s.family(node); s.families {
		s.heads[node-Layers] = 0
	}
	s.unlink(first, last)
	return first, last
}
