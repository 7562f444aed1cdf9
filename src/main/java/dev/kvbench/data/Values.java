package dev.kvbench.data;

import org.agrona.MutableDirectBuffer;

/** The value of each rank. Values of 8 bytes or more all differ, so a mix-up shows. */
public final class Values {
  private final int size;
  private final int randomBytes;
  private final long seed;
  private final Filler filler;

  Values(int size, boolean incompressible, long seed) {
    this.size = size;
    this.randomBytes = incompressible ? size : Math.min(size, Long.BYTES);
    this.seed = seed;
    this.filler = new Filler(~seed, randomBytes);
  }

  public int size() {
    return size;
  }

  public void write(long rank, MutableDirectBuffer value) {
    filler.fill(value, 0, randomBytes, Mixer.mix(seed, rank));
    if (randomBytes < size) {
      value.setMemory(randomBytes, size - randomBytes, (byte) 0);
    }
  }
}
