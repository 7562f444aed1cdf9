package dev.kvbench.stores.mvstore;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.h2.mvstore.MVMap;
import org.h2.mvstore.MVStore;
import org.h2.mvstore.WriteBuffer;
import org.h2.mvstore.type.BasicDataType;
import org.h2.mvstore.type.ByteArrayDataType;
import org.h2.mvstore.type.DataType;

/** What the adapter does without in older versions of MVStore. */
final class MvStoreVersion {

  private MvStoreVersion() {}

  /** Version 1 has no type for byte arrays, and its default type sorts them as unsigned bytes. */
  static MVMap.Builder<byte[], byte[]> mapOfByteArrays() {
    MVMap.Builder<byte[], byte[]> map = new MVMap.Builder<>();
    try {
      return map.keyType(keyType()).valueType(ByteArrayDataType.INSTANCE);
    } catch (NoClassDefFoundError version1) {
      return map;
    }
  }

  /** Empty where the version's method has another type. */
  static Map<String, String> versionsToKeep(MVStore store) {
    try {
      return Map.of("versionsToKeep", String.valueOf(store.getVersionsToKeep()));
    } catch (NoSuchMethodError older) {
      return Map.of();
    }
  }

  private static DataType<byte[]> keyType() {
    try {
      DataType<byte[]> own = ByteArrayDataType.INSTANCE;
      var unused = own.compare(new byte[0], new byte[1]);
      return own;
    } catch (UnsupportedOperationException onlyForValues) {
      return new SortedBytes();
    }
  }

  /** It writes the same bytes as the library's type, so that versions can share their files. */
  private static final class SortedBytes extends BasicDataType<byte[]> {
    @Override
    public int compare(byte[] one, byte[] other) {
      return Arrays.compareUnsigned(one, other);
    }

    @Override
    public int getMemory(byte[] key) {
      return ByteArrayDataType.INSTANCE.getMemory(key);
    }

    @Override
    public void write(WriteBuffer buffer, byte[] key) {
      ByteArrayDataType.INSTANCE.write(buffer, key);
    }

    @Override
    public byte[] read(ByteBuffer buffer) {
      return ByteArrayDataType.INSTANCE.read(buffer);
    }

    @Override
    public byte[][] createStorage(int size) {
      return new byte[size][];
    }
  }
}
