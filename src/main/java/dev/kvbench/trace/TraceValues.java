package dev.kvbench.trace;

import dev.kvbench.data.Blobs;
import dev.kvbench.data.GeneratedValues;
import java.nio.file.Files;
import java.nio.file.Path;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/** The bytes that a {@link ValueId} stands for: those of its line, or else generated ones. */
public final class TraceValues {

  /** In a trace's folder, if it has values. They are numbered like its operations. */
  static final String FOLDER = "given";

  static final String NAME = "values";

  private final GeneratedValues generated;
  private final @Nullable Blobs given;

  public TraceValues(Path traceFolder, GeneratedValues generated) {
    this.generated = generated;
    this.given =
        Files.exists(traceFolder.resolve(FOLDER))
            ? new Blobs(traceFolder.resolve(FOLDER).resolve(NAME))
            : null;
  }

  /** Fills the buffer, which must have the value's size. */
  public void write(long valueId, MutableDirectBuffer value) {
    long line = ValueId.operationOf(valueId);
    if (given != null && given.sizeOf(line) > 0) {
      given.copy(line, value);
    } else {
      generated.write(ValueId.versionOf(valueId), 0, value);
    }
  }

  /** Checks what every read must touch. */
  public boolean resembles(long valueId, DirectBuffer value) {
    long line = ValueId.operationOf(valueId);
    if (value.capacity() != ValueId.sizeOf(valueId)) {
      return false;
    }
    return (given != null && given.sizeOf(line) > 0)
        ? given.resembles(line, value)
        : generated.isOf(ValueId.versionOf(valueId), value);
  }
}
