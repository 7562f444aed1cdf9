package dev.kvbench.engine.spread;

import com.google.common.collect.Lists;
import dev.kvbench.store.Writer;
import java.util.BitSet;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Changes a key in its instance, and commits the instances that it changed. The key must be written
 * before the value is asked for, which then goes straight into that instance's buffer.
 */
final class SpreadWriter implements Writer {
  private final List<Writer> writers;
  private final KeySlot key = new KeySlot();
  private final BitSet changed = new BitSet();
  private Writer chosen;

  SpreadWriter(List<Writer> writers) {
    this.writers = writers;
    this.chosen = writers.get(0);
  }

  @Override
  public MutableDirectBuffer key(int length) {
    return key.reuse(length);
  }

  @Override
  public MutableDirectBuffer value(int length) {
    return choose().value(length);
  }

  @Override
  public void put() {
    chosen.put();
  }

  @Override
  public void delete() {
    choose().delete();
  }

  @Override
  public boolean deleteRange(DirectBuffer from, DirectBuffer to) {
    for (int place = 0; place < writers.size(); place++) {
      // All instances are of one library, so only the first can lack the call.
      if (!writers.get(place).deleteRange(from, to)) {
        return false;
      }
      changed.set(place);
    }
    return true;
  }

  @Override
  public void commit() {
    for (int place = changed.nextSetBit(0); place >= 0; place = changed.nextSetBit(place + 1)) {
      writers.get(place).commit();
    }
    changed.clear();
  }

  @Override
  public void close() {
    SpreadStore.closeAll(Lists.transform(writers, writer -> writer::close));
  }

  private Writer choose() {
    int place = key.placeAmong(writers.size());
    changed.set(place);
    chosen = writers.get(place);
    key.copyTo(chosen.key(key.length()));
    return chosen;
  }
}
