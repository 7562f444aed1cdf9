package dev.kvbench.study;

import static java.util.Objects.requireNonNull;

import dev.kvbench.model.BadInputException;
import dev.kvbench.model.StoreFacts;
import dev.kvbench.model.StoreOption;
import dev.kvbench.stats.Groups;
import dev.kvbench.text.Counts;
import dev.kvbench.text.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code --option ID.NAME=VALUE} sets.
 *
 * @param values each makes cells of its own
 */
public record OptionFlag(String store, String name, List<String> values) {

  private static final Pattern TEXT = Pattern.compile("([^=]+)\\.([^=.]+)=(.*)", Pattern.DOTALL);

  /** Commas make a list, except in text. So does repeating an option. */
  public static List<OptionFlag> parseAll(
      List<String> typed, Catalog catalog, List<Variant> variants) {
    return Groups.of(
            typed.stream().map(text -> parse(text, catalog, variants)).toList(),
            one -> List.of(one.store, one.name))
        .stream()
        .map(
            same ->
                new OptionFlag(
                    same.get(0).store,
                    same.get(0).name,
                    same.stream().flatMap(one -> one.values.stream()).distinct().toList()))
        .toList();
  }

  /** What repeats it after {@code --option}, once for each value. */
  public List<String> words() {
    return values.stream().map(value -> store + "." + name + "=" + value).toList();
  }

  private static OptionFlag parse(String typed, Catalog catalog, List<Variant> variants) {
    Matcher parts = TEXT.matcher(typed);
    if (!parts.matches()) {
      throw new BadInputException(
          "--option cannot be '%s'; write ID.NAME=VALUE, as in rocksdb.bloomBits=0"
              .formatted(Names.brief(typed)));
    }
    Map<String, String> storeOf = new LinkedHashMap<>();
    catalog.stores().forEach(store -> storeOf.put(store.id(), store.id()));
    variants.forEach(variant -> storeOf.put(variant.id(), variant.store()));
    String id = catalog.idOf(parts.group(1), storeOf.keySet());
    StoreFacts store = catalog.find(requireNonNull(storeOf.get(id)));
    if (store.options().isEmpty()) {
      throw new BadInputException(id + " has no options; leave out --option " + Names.brief(typed));
    }
    StoreOption option =
        Names.find(id + " option", parts.group(2), store.options(), StoreOption::name);
    List<String> values =
        option.type() == StoreOption.Type.TEXT
            ? List.of(parts.group(3))
            : Counts.listOf("--option " + id + "." + option.name(), parts.group(3));
    return new OptionFlag(
        id,
        option.name(),
        values.stream().map(value -> catalog.valueOf(store, option, value)).toList());
  }
}
