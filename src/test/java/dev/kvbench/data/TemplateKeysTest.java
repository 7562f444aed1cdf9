package dev.kvbench.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kvbench.model.BadInputException;
import dev.kvbench.spec.DataShape;
import dev.kvbench.spec.KeyType;
import dev.kvbench.spec.Order;
import dev.kvbench.spec.ValueContent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.agrona.DirectBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateKeysTest {

  private static final List<String> TEMPLATES =
      List.of(
          "tenant:{0..11}:order:{seq}",
          "q{time}",
          "{uuid}",
          "{000..2}{9..10}/é{hash}.{0..200}",
          "{uuid:3}:{seq}:{uuid}",
          "{hash:2}{uuid}");

  @Property(seed = "1", tries = 150)
  void aWalkMeetsEveryEntryInKeyOrderWithItsAbsentKeyAfterIt(
      @ForAll @IntRange(min = 1, max = 40) int entries,
      @ForAll @IntRange(max = 90) int inserted,
      @ForAll @IntRange(max = 5) int template,
      @ForAll long seed) {
    KeyType type = KeyType.parse(TEMPLATES.get(template));
    long total = (long) entries + inserted;
    Generator data =
        Generator.withRoom(
            new DataShape(entries, type, 8, Order.RANDOM), ValueContent.random(0), seed, total);
    Layout layout = data.layout();
    Keys.Expected key = data.keys().new Expected();
    List<String> keys = new ArrayList<>();
    List<Long> ids = new ArrayList<>();
    Layout.Position position = layout.position();
    position.moveTo(layout.firstOf(0, 0));
    do {
      if (position.index() < total) {
        assertThat(layout.idAt(position.index())).isEqualTo(position.id());
        assertThat(layout.indexOf(position.id())).isEqualTo(position.index());
        ids.add(position.id());
        keys.add(hex(key.of(position.id())));
        keys.add(hex(key.absent(position.id())));
      }
    } while (position.step(0, total, false));
    assertThat(keys)
        .hasSize(2 * (int) total)
        .isSorted()
        .doesNotHaveDuplicates()
        .allMatch(text -> text.length() <= 2 * type.longest());
    assertThat(ids.stream().filter(id -> id < entries).toList()).hasSize(entries).isSorted();
    assertThat(ids.stream().map(id -> layout.positionOf(id, total)).toList())
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tenant:{0..999}:order:{seq} | tenant:\\d{1,3}:order: | \\d{12} | 29",
        "m/{ 00..15 }/{TIME} | m/[01]\\d/ | 170\\d{10} | 18",
        "u:{hash:7}:{uuid} | u:[0-9a-f]{16}: | [0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12} | 55"
      })
  void keysLookLikeTheirTemplate(String template, String prefix, String rest, int meanSize) {
    KeyType type = KeyType.parse(template);
    Keys keys = Generator.of(new DataShape(3_000, type, 8, Order.RANDOM), 0, 1).keys();
    Keys.Expected key = keys.new Expected();
    Set<String> prefixes = new HashSet<>();
    for (long id = 0; id < 3_000; id++) {
      String text = key.of(id).getStringWithoutLengthUtf8(0, keys.sizeOf(id));
      assertThat(text).matches(prefix + rest);
      prefixes.add(text.substring(0, keys.prefixSizeOf(id)));
    }
    assertThat(prefixes)
        .hasSize((int) type.template().prefixes())
        .allMatch(text -> text.matches(prefix));
    assertThat(type.size()).isEqualTo(meanSize);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a:{seq | a brace without its pair",
        "a}{seq} | a brace without its pair",
        "a:{sqe} | the unknown part {sqe}",
        "a:{0..9} | add {seq}",
        "{0..99}{seq} | nothing to end them",
        "{9..0}:{seq} | one that ascends",
        "{0..1000000}:{seq} | at most 1,000,000 values",
        "{uuid:0}:{seq} | cannot be '0'"
      })
  void aBadTemplateIsRefusedWithItsCause(String template, String cause) {
    assertThatThrownBy(() -> KeyType.parse(template))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  private static String hex(DirectBuffer key) {
    return HexFormat.of().formatHex(key.byteArray(), 0, key.capacity());
  }
}
