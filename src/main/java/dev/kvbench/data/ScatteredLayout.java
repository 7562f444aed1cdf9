package dev.kvbench.data;

/**
 * Inserts and deletes land all over the key space. Ids come in layers as large as the load, and
 * entry {@code id + entries} sorts straight after entry {@code id}. Indexes go through each layer
 * in the order of the lookups.
 *
 * @param inAPrefix the loaded entries of each prefix
 */
record ScatteredLayout(long entries, long layers, long inAPrefix, AccessOrder order)
    implements Layout {

  /** A key's place among all that there may ever be. */
  long placeOf(long id) {
    return id < entries ? id * layers : id % entries * layers + id / entries;
  }

  long places() {
    return entries * layers;
  }

  @Override
  public long idAt(long index) {
    long step = rankOf(index);
    return index - step + order.rankAt(step);
  }

  @Override
  public long indexOf(long id) {
    long rank = rankOf(id);
    return id - rank + order.stepOf(rank);
  }

  @Override
  public long prefixOf(long id) {
    return rankOf(id) / inAPrefix;
  }

  @Override
  public long slotOf(long id) {
    return placeOf(id) % slots();
  }

  @Override
  public long slots() {
    return inAPrefix * layers;
  }

  @Override
  public long positionOf(long id, long indexes) {
    return rankOf(id) * (indexes / entries + 1) + id / entries;
  }

  @Override
  public long firstOf(long prefix, long index) {
    return prefix * inAPrefix;
  }

  @Override
  public Position position() {
    return new Position() {
      private long rank;
      private long layerStart;

      /** Where the prefix ends; 0 until a step needs that. */
      private long endRank;

      @Override
      public void moveTo(long id) {
        rank = rankOf(id);
        layerStart = id - rank;
        endRank = 0;
      }

      @Override
      public boolean step(long from, long indexes, boolean withinPrefix) {
        if (endRank == 0) {
          endRank = withinPrefix ? Math.min(entries, (rank / inAPrefix + 1) * inAPrefix) : entries;
        }
        layerStart += entries;
        if (layerStart >= indexes) {
          layerStart = 0;
          rank++;
        }
        return rank < endRank;
      }

      @Override
      public long id() {
        return layerStart + rank;
      }

      @Override
      public long index() {
        return layerStart + order.stepOf(rank);
      }
    };
  }

  private long rankOf(long id) {
    return id < entries ? id : id % entries;
  }
}
