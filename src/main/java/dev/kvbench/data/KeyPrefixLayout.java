package dev.kvbench.data;

/**
 * Another layout, with the prefixes that a user's keys have. A prefix is numbered by the entry at
 * which a scan of it starts.
 */
record KeyPrefixLayout(Layout base, FileKeys keys) implements Layout {

  @Override
  public long idAt(long index) {
    return base.idAt(index);
  }

  @Override
  public long indexOf(long id) {
    return base.indexOf(id);
  }

  @Override
  public long prefixOf(long id) {
    return keys.firstWithPrefixOf(id);
  }

  @Override
  public long slotOf(long id) {
    return base.slotOf(id);
  }

  @Override
  public long slots() {
    return base.slots();
  }

  @Override
  public long positionOf(long id, long indexes) {
    return base.positionOf(id, indexes);
  }

  @Override
  public long firstOf(long prefix, long index) {
    return prefix;
  }

  @Override
  public Position position() {
    Position position = base.position();
    return new Position() {
      private long start;

      @Override
      public void moveTo(long id) {
        start = id;
        position.moveTo(id);
      }

      @Override
      public void returnTo(long id) {
        position.moveTo(id);
      }

      @Override
      public boolean step(long from, long indexes, boolean withinPrefix) {
        return position.step(from, indexes, false)
            && (!withinPrefix || keys.hasPrefixOf(position.id(), start));
      }

      @Override
      public long id() {
        return position.id();
      }

      @Override
      public long index() {
        return position.index();
      }
    };
  }
}
