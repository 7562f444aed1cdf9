package dev.kvbench.data;

/**
 * Entries arrive at the prefixes in turn, and each sorts after all others of its prefix. So deletes
 * take the head of a prefix. A loaded entry's id is its rank among the loaded keys, and any other's
 * is its index.
 */
record AppendedLayout(long entries, long prefixes, long slots) implements Layout {

  @Override
  public long idAt(long index) {
    if (index >= entries) {
      return index;
    }
    long prefix = index % prefixes;
    return prefix * (entries / prefixes) + Math.min(prefix, entries % prefixes) + index / prefixes;
  }

  @Override
  public long indexOf(long id) {
    if (id >= entries) {
      return id;
    }
    // The first prefixes hold one entry more than the others.
    long each = entries / prefixes;
    long larger = entries % prefixes;
    long rest = id - larger * (each + 1);
    return rest < 0
        ? id % (each + 1) * prefixes + id / (each + 1)
        : rest % each * prefixes + larger + rest / each;
  }

  @Override
  public long prefixOf(long id) {
    return indexOf(id) % prefixes;
  }

  @Override
  public long slotOf(long id) {
    return indexOf(id) / prefixes;
  }

  @Override
  public long positionOf(long id, long indexes) {
    return prefixOf(id) * (indexes / prefixes + 1) + slotOf(id);
  }

  @Override
  public long firstOf(long prefix, long index) {
    return idAt(index + Math.floorMod(prefix - index, prefixes));
  }

  @Override
  public Position position() {
    return new Position() {
      private long id;
      private long index;

      @Override
      public void moveTo(long entry) {
        id = entry;
        index = indexOf(entry);
      }

      @Override
      public boolean step(long from, long indexes, boolean withinPrefix) {
        if (index + prefixes < indexes) {
          index += prefixes;
          id = index < entries ? id + 1 : index;
          return true;
        }
        long prefix = index % prefixes + 1;
        moveTo(firstOf(prefix, from));
        return !withinPrefix && prefix < Math.min(prefixes, indexes);
      }

      @Override
      public long id() {
        return id;
      }

      @Override
      public long index() {
        return index;
      }
    };
  }
}
