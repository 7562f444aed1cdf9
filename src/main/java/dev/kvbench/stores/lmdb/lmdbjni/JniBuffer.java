package dev.kvbench.stores.lmdb.lmdbjni;

import dev.kvbench.store.DirectSlot;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** One of lmdbjni's own buffers, which we point at our bytes and lmdbjni points at LMDB's. */
final class JniBuffer {
  final org.fusesource.lmdbjni.DirectBuffer jni = new org.fusesource.lmdbjni.DirectBuffer(0, 0);

  private final DirectSlot slot = new DirectSlot();
  private final UnsafeBuffer view = new UnsafeBuffer();

  /** Points it at bytes for the caller to write. */
  MutableDirectBuffer input(int length) {
    MutableDirectBuffer input = slot.reuse(length);
    jni.wrap(slot.address(), length);
    return input;
  }

  /** Shows what lmdbjni has pointed it at. */
  DirectBuffer output() {
    view.wrap(jni.addressOffset(), jni.capacity());
    return view;
  }
}
