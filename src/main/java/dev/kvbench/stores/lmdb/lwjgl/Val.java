package dev.kvbench.stores.lmdb.lwjgl;

import dev.kvbench.store.DirectSlot;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.util.lmdb.MDBVal;

/** An {@code MDB_val}, which we point at our bytes and LMDB points at its own. */
final class Val {
  final MDBVal struct = MDBVal.create();

  private final DirectSlot slot = new DirectSlot();
  private final UnsafeBuffer view = new UnsafeBuffer();

  /** Points it at bytes for the caller to write. */
  MutableDirectBuffer input(int length) {
    MutableDirectBuffer input = slot.reuse(length);
    struct.mv_data(slot.byteBuffer()).mv_size(length);
    return input;
  }

  /** Shows what LMDB has pointed it at. {@code mv_data()} would allocate a ByteBuffer each time. */
  DirectBuffer output() {
    view.wrap(MemoryUtil.memGetAddress(struct.address() + MDBVal.MV_DATA), (int) struct.mv_size());
    return view;
  }
}
