package dev.kvbench.engine.traffic;

import dev.kvbench.data.Zipf;
import dev.kvbench.spec.Distribution;
import dev.kvbench.spec.Mix;
import java.util.SplittableRandom;

/** Draws the entries that operations work on, by the mix's distribution. */
final class KeyPicker {

  private final Mix mix;
  private final LiveEntries live;
  private final long loaded;
  private final Zipf zipf = new Zipf();

  /** The exponential distribution's decay over all entries, and the share of it that they hold. */
  private final double decay;

  private final double mass;

  KeyPicker(Mix mix, LiveEntries live, long loaded) {
    this.mix = mix;
    this.live = live;
    this.loaded = loaded;
    this.decay = -Math.log1p(-mix.hotShare() / 100) / (mix.hotKeys() / 100);
    this.mass = -Math.expm1(-decay);
  }

  int anyOwner(SplittableRandom random) {
    return live.owners() == 1 ? 0 : random.nextInt(live.owners());
  }

  /**
   * The id of a present entry of that owner or, for {@link LiveEntries#NOBODY}, of any. If the
   * owner has none left, it is the one that it deleted last.
   */
  long present(SplittableRandom random, int wanted) {
    boolean zipfian = mix.distribution() == Distribution.ZIPFIAN;
    // Draws over the loaded entries, so that inserts and deletes do not change which keys are hot.
    long hot = zipfian ? zipf.drawScattered(random.nextDouble(), loaded) : 0;
    int owners = live.owners();
    int owner =
        wanted != LiveEntries.NOBODY
            ? wanted
            : zipfian && owners > 1 ? (int) (hot % owners) : anyOwner(random);
    live.update(owner);
    long first = live.first(owner);
    long size = live.size(owner);
    if (size <= 0) {
      return live.idOf(owner, Math.max(0, live.deletes(owner) - 1));
    }
    long number =
        switch (mix.distribution()) {
          case UNIFORM -> first + random.nextLong(size);
          case LATEST -> first + size - 1 - zipf.draw(random.nextDouble(), size);
          case ZIPFIAN -> {
            long own = owners == 1 ? hot : hot / owners;
            yield own >= first && own < first + size ? own : first + own % size;
          }
          case HOTSPOT -> first + hotspot(random, size);
          case EXPONENTIAL ->
              first
                  + size
                  - 1
                  - (long) (size * -Math.log1p(-mass * random.nextDouble()) / decay) % size;
        };
    return live.idOf(owner, number);
  }

  /** As in YCSB, the hot entries are the oldest, and each set is drawn from uniformly. */
  private long hotspot(SplittableRandom random, long size) {
    long hot = Math.max(1, (long) (size * mix.hotKeys() / 100));
    return random.nextDouble(100) < mix.hotShare() || hot == size
        ? random.nextLong(hot)
        : random.nextLong(hot, size);
  }
}
