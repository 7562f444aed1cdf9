package dev.kvbench.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kvbench.spec.ValueContent;
import dev.kvbench.spec.ValueKind;
import dev.kvbench.spec.ValueSizes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.zip.DeflaterOutputStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonValuesTest {

  @ParameterizedTest
  @ValueSource(ints = {32, 500, 3_000_000})
  void aValueTellsItsEntryAndVersion(int size) {
    Values values = values(size);
    UnsafeBuffer value = new UnsafeBuffer(new byte[size]);
    values.write(7, 42, value);
    assertThat(value.getStringWithoutLengthAscii(0, 32))
        .matches("\\{\"id\":\"[0-9a-f]{16}\",\"custom");
    assertThat(values.versionOf(7, value)).isEqualTo(42);
    assertThat(values.versionOf(8, value)).isEqualTo(Values.NO_VERSION);
    value.putByte(size - 1, (byte) '~');
    assertThat(values.versionOf(7, value)).isEqualTo(Values.NO_VERSION);
  }

  @Test
  void aBlockOfThemCompressesToAboutAQuarter() throws IOException {
    Values.Expected value = values(500).new Expected();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (DeflaterOutputStream out = new DeflaterOutputStream(packed)) {
      for (long id = 0; id < 32; id++) {
        out.write(value.of(id, 0).byteArray());
      }
    }
    assertThat(packed.size() / (32 * 500.0)).isBetween(0.18, 0.33);
  }

  private static Values values(int size) {
    return new GeneratedValues(ValueSizes.of(size), new ValueContent(ValueKind.JSON, 0), 1);
  }
}
