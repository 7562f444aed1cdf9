package dev.kvbench.powercut;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * One change or sync that reached the file system. What its kind does not use is 0 or empty.
 *
 * @param commits those that had been acknowledged when it arrived
 * @param file the number of the file or folder, which stays the same through renames
 * @param stored where the recording keeps the bytes of a write
 */
record Event(
    Kind kind,
    long commits,
    int file,
    long offset,
    long length,
    long stored,
    String name,
    String target) {
  /** A disk writes this much whole or not at all. */
  static final int BLOCK = 4096;

  enum Kind {
    CREATE,
    MAKE_FOLDER,
    RENAME,
    DELETE,
    /** The file gets this length. */
    RESIZE,
    /** The block at this offset gets so many bytes, and zeros after them. */
    WRITE,
    /** This range of the file is on disk. */
    SYNC,
    SYNC_FOLDER,
    /** The events before this one are the loaded store, which is all on disk. */
    START,
    END;

    boolean changesAName() {
      return this == CREATE || this == MAKE_FOLDER || this == RENAME || this == DELETE;
    }

    boolean syncs() {
      return this == SYNC || this == SYNC_FOLDER || this == START;
    }
  }

  Event withLength(long other) {
    return new Event(kind, commits, file, offset, other, stored, name, target);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeUTF(kind.name());
    out.writeLong(commits);
    out.writeInt(file);
    out.writeLong(offset);
    out.writeLong(length);
    out.writeLong(stored);
    out.writeUTF(name);
    out.writeUTF(target);
  }

  static Event readFrom(DataInput in) throws IOException {
    return new Event(
        Kind.valueOf(in.readUTF()),
        in.readLong(),
        in.readInt(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readUTF(),
        in.readUTF());
  }
}
